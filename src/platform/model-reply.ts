import { z } from 'zod';

// Compatible servers differ, so nothing in a reply is taken on trust, and each part of it is read on its own.

const count = z.int().min(0).max(1e9).catch(0);

const usage = z.object({
  usage: z.object({ total_tokens: count, prompt_tokens: count, completion_tokens: count }),
});

/** Parts of other types, such as `thinking`, are not the answer. */
const textPart = z
  .object({ type: z.enum(['text', 'output_text']).optional(), text: z.string() })
  .transform(({ text }) => text);

const content = z
  .string()
  .or(z.array(z.string().or(textPart).catch('')).transform((parts) => parts.join('')));

const choice = z.object({
  message: z.object({ content: content.catch('') }),
  finish_reason: z.unknown().optional(),
});

const completion = z.object({ choices: z.tuple([choice], z.unknown()) });

const complaint = z.union([
  z.string(),
  z.object({ error: z.object({ message: z.string() }) }).transform(({ error }) => error.message),
  z.object({ message: z.string() }).transform(({ message }) => message),
  z.object({ error: z.string() }).transform(({ error }) => error),
  z.object({ detail: z.string() }).transform(({ detail }) => detail),
]);

/** Thoughts come first, and are not closed if the limit cut them off. Later tags are the answer's own text. */
const THOUGHTS =
  /^(?:\s*(?:<(think|thinking|thought|reasoning)>.*?(?:<\/\1>|$)|\[THINK\].*?(?:\[\/THINK\]|$)))+/is;

/** Some chat templates put the opening tag in the prompt, so that only the closing one comes back. */
const UNOPENED_THOUGHTS = /^(?:(?!<think>).)*?(?<!`)<\/think>/is;

/** The answer without the model's thoughts, which may leave nothing, and whether the limit cut it short. */
export function answerIn(reply: unknown): { text: string; isCut: boolean } {
  const [first] = completion.safeParse(reply).data?.choices ?? [];
  const said = first?.message.content.replaceAll('\0', '').toWellFormed() ?? '';
  const text = said.replace(THOUGHTS.test(said) ? THOUGHTS : UNOPENED_THOUGHTS, '').trim();
  return { text, isCut: first?.finish_reason === 'length' };
}

/** The provider's count of prompt, thoughts and answer, if it gives one. */
export function tokensIn(reply: unknown): number | undefined {
  const used = usage.safeParse(reply).data?.usage;
  return (used && (used.total_tokens || used.prompt_tokens + used.completion_tokens)) || undefined;
}

/** The provider's own words for what went wrong, fit for the log: short, and without the key. */
export function reasonIn(reply: unknown, apiKey: string | undefined): string | undefined {
  const reason = complaint.safeParse(reply).data;
  return (apiKey ? reason?.replaceAll(apiKey, '[key]') : reason)?.slice(0, 500).replace(/\bsk-\S+/g, '[key]');
}
