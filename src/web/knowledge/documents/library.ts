import { createContext, use, useMemo } from 'react';
import type { Document, Operation, Permission } from '../../../client';
import { graphql } from '../../../client/graphql';
import { write } from '../../api/client';
import { useRead } from '../../api/use-read';
import { catchUp } from '../../live/catch-up';
import { useChangeCount, useLive, useRecords, useWorkspace } from '../../live/workspace';
import { placeHref } from '../../shell/addresses';
import { byName, compareNames } from '../../ui/by-name';
import { datesOf } from '../../ui/dates';

const GRANTS = graphql(`
  query DocumentGrants($guildId: ID!, $userId: ID!) {
    guild(id: $guildId) {
      memberPermissions(userId: $userId) {
        projects {
          projectId
          permissions
        }
      }
    }
  }
`);

/** All that the parts of the documents page ask for. */
export function useLibraryOf() {
  const workspace = useWorkspace();
  const guild = useLive(workspace, () => workspace.guild);
  const [projects, members] = [useRecords('projects'), useRecords('members')];
  const [topics, documents] = [useRecords('topics'), useRecords('documents')];
  // One may hold rights to a project's documents without seeing the project.
  const accessChanges = useChangeCount(() => false);
  const grants = useRead(GRANTS, { guildId: guild.id, userId: guild.me.id }, accessChanges).data?.guild
    ?.memberPermissions.projects;

  return useMemo(() => {
    function can(permission: Permission, projectId: string): boolean {
      const granted = grants?.find((grant) => grant.projectId === projectId)?.permissions ?? [];
      const held = workspace.projects.get(projectId)?.myPermissions ?? [...guild.myPermissions, ...granted];
      return held.includes(permission) && held.includes('VIEW_DOCUMENTS');
    }
    const unseen = new Set([...topics, ...documents, ...(grants ?? [])].map(({ projectId }) => projectId));
    for (const { id } of projects) unseen.delete(id);
    const allProjects = [
      ...projects.toSorted((a, b) => Number(b.isDefault) - Number(a.isDefault)),
      ...[...unseen].map((id) => ({ id, name: 'Another project' })),
    ];
    if (allProjects.length === 0) allProjects.push({ id: 'default', name: 'The default project' });

    const byTopic = new Map<string | null, Document[]>(
      [null, ...topics.map(({ id }) => id)].map((id) => [id, []]),
    );
    for (const document of documents.toSorted((a, b) => compareNames(a.title, b.title)))
      byTopic.get(document.topicId)?.push(document);

    return {
      ...{ workspace, guild, members, documents, can },
      topics: topics.toSorted(byName),
      dates: datesOf(guild),
      documentsIn: (topicId: string | null) => byTopic.get(topicId) ?? [],
      projectsWith: (permission: Permission) => allProjects.filter(({ id }) => can(permission, id)),
      documentHref: (id?: string) => placeHref(guild.id, 'documents', id),
      topicHref: (id: string) => placeHref(guild.id, 'topics', id),
      /** Writes, and resolves once the page shows the result. */
      save: async <Data, Variables>(
        mutation: Operation<Data, Variables>,
        variables: Omit<NoInfer<Variables>, 'guildId'>,
      ) => {
        const data = await write(mutation, { guildId: guild.id, ...variables } as Variables);
        await catchUp(workspace);
        return data;
      },
    };
  }, [workspace, guild, projects, members, topics, documents, grants]);
}

export const LibraryContext = createContext<ReturnType<typeof useLibraryOf> | undefined>(undefined);

export function useLibrary() {
  const library = use(LibraryContext);
  if (!library) throw new Error('There is no documents page around this component.');
  return library;
}
