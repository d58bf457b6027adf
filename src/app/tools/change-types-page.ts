import { CHANGE_TYPES, type ChangeType, meaningOf } from '../../../entities/change-catalogue';

const listOf = (names: string[]) => names.map((name) => `\`${name}\``).join(', ');

/** The manual's list of changes, from the catalogue. */
export function changeTypesPage(): string {
  const meanings = CHANGE_TYPES.map((type) => meaningOf({ type }));
  const kinds = [...new Set(meanings.map(({ kind }) => kind))];
  const actionsOf = (wanted: string) =>
    meanings.flatMap(({ kind, action }) => (kind === wanted ? action : []));
  const isOnPermissions = (type: ChangeType) => meaningOf({ type }).permissions;

  return `# Types of change

<!-- Made from entities/change-catalogue.ts by \`npm run generate\`. -->

A change's type is \`kind.action\`, in [the stream](graphql.md), in a task's history and in [webhooks](webhooks.md). A later
release may add types, so pass over those that you do not know.

${kinds.map((kind) => `- \`${kind}\`: ${listOf(actionsOf(kind))}`).join('\n')}

These count as changes of permissions, beside edits to a field that gives rights:
${listOf(CHANGE_TYPES.filter(isOnPermissions))}.
`;
}
