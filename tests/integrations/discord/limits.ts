import { z } from 'zod';

// What Discord's documentation allows. The objects are strict, so that a misspelt field fails too.

const text = (max) => z.string().min(1).max(max);

const embed = z.strictObject({
  title: text(256).optional(),
  url: z.url().optional(),
  description: text(4096).optional(),
  footer: z.strictObject({ text: text(2048) }).optional(),
  fields: z
    .array(z.strictObject({ name: text(256), value: text(1024), inline: z.boolean().optional() }))
    .max(25)
    .optional(),
});

const lengthOf = ({ title, description, footer, fields = [] }) =>
  [title, description, footer?.text, ...fields.flatMap(({ name, value }) => [name, value])].join('').length;

const button = z.union([
  z.strictObject({
    type: z.literal(2),
    style: z.literal([1, 2, 3, 4]),
    label: text(80),
    custom_id: text(100),
  }),
  z.strictObject({ type: z.literal(2), style: z.literal(5), label: text(80), url: z.url().max(512) }),
]);

export const message = z
  .strictObject({
    content: z.string().max(2000).optional(),
    embeds: z
      .array(embed)
      .max(10)
      .refine((all) => all.reduce((sum, one) => sum + lengthOf(one), 0) <= 6000)
      .optional(),
    components: z
      .array(z.strictObject({ type: z.literal(1), components: z.array(button).min(1).max(5) }))
      .max(5)
      .optional(),
    flags: z.int().optional(),
    nonce: text(25).optional(),
    enforce_nonce: z.boolean().optional(),
    // Discord would take a message without this, and ping whoever it names.
    allowed_mentions: z.strictObject({ parse: z.tuple([]) }),
  })
  .refine(({ content, embeds }) => content?.trim() || embeds?.length, 'Cannot send an empty message')
  .refine((sent) => !/\\ud[89a-f]/.test(JSON.stringify(sent)), 'Half a character');

const choices = z.array(z.strictObject({ name: text(100), value: text(100) })).max(25);

const answer = (type, data) => z.strictObject({ type: z.literal(type), ...(data && { data }) });
const replies = [answer(4, message), answer(5, z.strictObject({ flags: z.literal(64) }).optional())];

/** By the type of the interaction. */
export const responses = {
  1: answer(1),
  2: z.discriminatedUnion('type', replies),
  3: z.discriminatedUnion('type', [...replies, answer(6), answer(7, message)]),
  4: answer(8, z.strictObject({ choices })),
};

const named = { name: z.string().regex(/^[-_a-z\d]{1,32}$/), description: text(100) };

const listOf = (item) =>
  z
    .array(item)
    .max(25)
    .refine((all) => all.every(({ required }, index) => !required || index === 0 || all[index - 1].required))
    .refine((all) => new Set(all.map(({ name }) => name)).size === all.length);

const option = z
  .strictObject({
    ...named,
    type: z.int().min(3).max(11),
    required: z.boolean().optional(),
    autocomplete: z.boolean().optional(),
    max_length: z.int().min(1).max(6000).optional(),
    choices: choices.optional(),
  })
  .refine((given) => !(given.autocomplete && given.choices));

const subcommand = z.strictObject({ ...named, type: z.literal(1), options: listOf(option).optional() });
const contexts = z.array(z.literal([0, 1, 2])).optional();

export const commands = z
  .array(
    z.union([
      z.strictObject({
        ...named,
        contexts,
        options: z.union([listOf(option), listOf(subcommand)]).optional(),
      }),
      z.strictObject({ name: text(32), type: z.literal(3), contexts }),
    ]),
  )
  .max(100);
