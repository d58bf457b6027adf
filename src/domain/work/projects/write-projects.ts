import { Project } from '../../../../entities/project';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { ProjectCreateInput, ProjectUpdateInput } from '../../../../schema/project';
import { AppError, reservedTo } from '../../../platform/errors';
import { checkWebhookUrl } from '../../integrations/webhooks/check-webhook-url';
import { recordAccessChange, recordForDocumentReaders } from '../../kernel/access-change';
import { binPatch } from '../../kernel/bin';
import { changesTo } from '../../kernel/diff';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { requireMembers } from '../../kernel/member-references';
import { requireRoom } from '../../kernel/quotas';
import type { GuildRef, RecordRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { followColumns } from '../tasks/follow-columns';
import { arrangeColumns } from './columns';

export const isDefaultProject = (cannot: string) =>
  new AppError('DEFAULT_PROJECT', `The default project cannot be ${cannot}.`);

export async function addProject(tx: GuildTransaction, input: ProjectCreateInput): Promise<Project> {
  tx.require(input.isPersonal ? 'CREATE_PERSONAL_PROJECTS' : 'MANAGE_PROJECTS');
  if (input.managerId) await requireMembers(tx, [input.managerId], 'managerId');
  if (input.loggingWebhookUrl) checkWebhookUrl(tx, input.loggingWebhookUrl, input.isPersonal ? [] : [null]);
  await requireRoom(tx, 'projects', tx.directory.projects.size);

  const columns = arrangeColumns(input.columns ?? []);
  const project = tx.create(Project, { ...input, columns, creatorId: tx.userId, createdAt: tx.now });
  tx.record('project.created', project);
  return project;
}

export const createProject = (
  ctx: ContextOrTransaction,
  ref: GuildRef,
  given: Unchecked<ProjectCreateInput>,
) => inGuild(ctx, ref.guildId, (tx) => addProject(tx, validateInput(ProjectCreateInput, given)));

export const getProject = (tx: GuildTransaction, projectId: string, permission?: 'MANAGE_PROJECTS') =>
  tx.get(Project, tx.project(projectId, permission).id);

export const updateProject = (
  ctx: ContextOrTransaction,
  ref: RecordRef,
  given: Unchecked<ProjectUpdateInput>,
) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const project = await getProject(tx, ref.id);
    const input = validateInput(ProjectUpdateInput, given);
    // Otherwise a guess at the secret would be told apart by whether it counts as a change.
    if (input.loggingWebhookUrl !== undefined) tx.require('MANAGE_PROJECTS', project.id);
    const before = project.columns;
    const columns = input.columns === undefined ? undefined : arrangeColumns(input.columns ?? [], before);
    const changes = changesTo(project, { ...input, columns });
    if (Object.keys(changes).length === 0) return project;

    tx.require('MANAGE_PROJECTS', project.id);
    if (project.isDefault && changes.inBin) throw isDefaultProject('put in the bin');
    if (changes.isPersonal !== undefined) {
      if (project.isDefault) throw isDefaultProject('made personal');
      if (project.creatorId !== tx.userId)
        throw reservedTo('CREATOR', 'Only its creator makes a project personal or shared.');
      tx.require('MANAGE_PROJECTS');
    }
    if (changes.managerId) await requireMembers(tx, [changes.managerId], 'managerId');
    if (changes.loggingWebhookUrl) checkWebhookUrl(tx, changes.loggingWebhookUrl, [project.id]);

    tx.update('project.updated', project, { ...changes, ...binPatch(project, changes.inBin, tx.now) });
    if (changes.columns) await followColumns(tx, project, before);
    if (changes.isPersonal !== undefined) recordAccessChange(tx, 'everyone');
    else if (changes.inBin !== undefined) await recordForDocumentReaders(tx, project.id);
    return project;
  });
