import { z } from 'zod';
import { graphql } from '../graphql';
import { route, RouteTable } from '../route';
import { clearable, GUILD, id } from '../wire/fields';

const LABELS = `${GUILD}/labels`;

const labelBody = z.object({
  name: z.string(),
  color: clearable(z.string()).describe('`#rrggbb` or a CSS colour name.'),
  description: clearable(z.string()),
});

const label = z
  .object({ id, name: z.string(), color: z.string().optional(), description: z.string().optional() })
  .meta({ id: 'Label' });

const Fields = graphql(`
  fragment LabelFields on Label {
    id
    name
    color
    description
  }
`);

export const labelRoutes = new RouteTable('Labels', [
  route({
    method: 'GET',
    path: LABELS,
    summary: 'List labels',
    cached: true,
    response: z.object({ labels: z.array(label) }),
    document: graphql(
      `
        query ListLabels($guildId: ID!) {
          guild(id: $guildId) {
            labels {
              ...LabelFields
            }
          }
        }
      `,
      [Fields],
    ),
    answer: (data) => data.guild,
  }),
  route({
    method: 'POST',
    path: LABELS,
    summary: 'Create a label',
    permission: 'MANAGE_LABELS',
    body: labelBody,
    example: { body: { name: 'bug', color: 'crimson' } },
    response: label,
    document: graphql(
      `
        mutation CreateLabel($guildId: ID!, $input: LabelCreateInput!) {
          labelCreate(guildId: $guildId, input: $input) {
            ...LabelFields
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, body }) => ({ ...path, input: body }),
    answer: (data) => data.labelCreate,
  }),
  route({
    method: 'PUT',
    path: `${LABELS}/{labelId}`,
    summary: 'Update a label',
    permission: 'MANAGE_LABELS',
    body: labelBody.partial({ name: true }),
    example: { body: { color: '#2f81f7' } },
    response: label,
    document: graphql(
      `
        mutation UpdateLabel($guildId: ID!, $labelId: ID!, $input: LabelUpdateInput!) {
          labelUpdate(guildId: $guildId, id: $labelId, input: $input) {
            ...LabelFields
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, body }) => ({ ...path, input: body }),
    answer: (data) => data.labelUpdate,
  }),
  route({
    method: 'DELETE',
    path: `${LABELS}/{labelId}`,
    summary: 'Delete a label',
    permission: 'MANAGE_LABELS',
    document: graphql(`
      mutation DeleteLabel($guildId: ID!, $labelId: ID!) {
        labelDelete(guildId: $guildId, id: $labelId)
      }
    `),
  }),
]);
