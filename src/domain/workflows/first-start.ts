import { SCOPES } from '../../../entities/credential';
import { Instance } from '../../../entities/instance';
import { User } from '../../../entities/user';
import { newId } from '../../platform/ids';
import { newSecret } from '../../platform/secrets';
import { Context } from '../kernel/context';
import { systemContext } from '../kernel/read';
import type { Services } from '../kernel/services';
import { newApiKey } from '../people/accounts/api-keys';
import { issueCredential } from '../people/accounts/credentials';
import { issueSignInLink } from '../people/accounts/sign-in-links';
import { createTask } from '../work/tasks/create-task';
import { foundGuild } from './create-guild';

const SAMPLE_TASKS = [
  { text: 'Start Guildhall', status: 'DONE' },
  {
    text: 'Drag a card to another column',
    status: 'IN_PROGRESS',
    description: 'Every open board sees it move.',
  },
  {
    text: 'Try the API',
    priority: 'HIGH',
    subtasks: [{ text: 'REST, at /docs' }, { text: 'GraphQL, at /graphql' }],
  },
  { text: 'Invite your team' },
];

export interface Welcome {
  apiKey: string;
  signInUrl: string;
  guildId: string;
}

/** Loads the signing key. On an empty database it also makes the first operator and workspace, and tells of them. */
export async function firstStart(services: Services): Promise<Welcome | undefined> {
  const ctx = systemContext(services);
  const apiKey = services.settings.BOOTSTRAP_API_KEY ?? newApiKey();

  const made = await services.db.transaction(async (sql) => {
    // Of nodes that start together, one inserts the row and the others wait for it here.
    const signingKey = newSecret();
    await sql.em
      .createQueryBuilder(Instance)
      .insert({ id: 1, signingKey })
      .onConflict('id')
      .ignore()
      .execute();
    services.signingKey = (await sql.em.findOneOrFail(Instance, 1)).signingKey;
    if (services.signingKey !== signingKey) return undefined;

    const userId = newId();
    sql.em.persist(
      Object.assign(new User(), { id: userId, name: 'Operator', isOperator: true, createdAt: ctx.now }),
    );
    const guild = await foundGuild(ctx, sql, { id: newId(), name: 'My workspace', ownerId: userId });
    issueCredential(
      sql,
      ctx.now,
      { kind: 'API_KEY', userId, name: 'First key', scopes: [...SCOPES] },
      apiKey,
    );
    return { apiKey, guildId: guild.id, signInUrl: issueSignInLink(ctx, sql, userId) };
  });
  if (!made) return undefined;

  // The key is shown only once, so nothing that can fail may stand between its commit and its printing.
  await addSamples(services, made).catch((err: unknown) =>
    services.log.warn({ err }, 'could not add the sample tasks'),
  );
  return made;
}

async function addSamples(services: Services, { apiKey, guildId }: Welcome): Promise<void> {
  const ctx = new Context(services, { address: 'system', authorization: `Bearer ${apiKey}` });
  await ctx.identify();
  for (const task of SAMPLE_TASKS) await createTask(ctx, { guildId, projectId: 'default' }, task);
}
