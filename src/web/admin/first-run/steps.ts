import type { Workspace } from '../../../client';
import { graphql } from '../../../client/graphql';
import { useRead } from '../../api/use-read';
import { useChangeCount, useRecords, useWorkspace } from '../../live/workspace';
import { lastVisited, noteVisit } from '../../shell/last-visited';
import type { Viewer } from '../../shell/session';

const PROGRESS = graphql(`
  query FirstRun($guildId: ID!) {
    signInOptions {
      password
    }
    viewer {
      id
      hasPassword
    }
    guild(id: $guildId) {
      imports(first: 1) {
        totalCount
      }
      invitations(first: 1) {
        totalCount
      }
    }
  }
`);

export type Step = 'password' | 'work' | 'people';

/** The owner's first steps, and which are done. They are read off the workspace, so any way of doing one counts. */
export function useSteps() {
  const guildId = useWorkspace().guild.id;
  const revision = useChangeCount(({ type }) => /^(import|invitation)\.(created|deleted)$/.test(type));
  const reading = useRead(PROGRESS, { guildId }, revision);
  const [projects, members] = [useRecords('projects'), useRecords('members')];
  const { signInOptions, viewer, guild } = reading.data ?? {};

  const steps = new Map<Step, boolean>();
  if (signInOptions?.password) steps.set('password', !!viewer?.hasPassword);
  steps.set('work', projects.length > 1 || !!guild?.imports?.totalCount);
  steps.set('people', members.length > 1 || !!guild?.invitations.totalCount);
  return { reading, steps, done: [...steps.values()].filter(Boolean).length };
}

/** How far this browser has come with a workspace's checklist. */
export const checklistState = (guildId: string) => lastVisited(`checklist ${guildId}`);

export const noteChecklist = (guildId: string, state: 'seen' | 'closed') =>
  noteVisit(`checklist ${guildId}`, state);

/** Whether this is the operator's first visit to the workspace that the first start made. */
export const isFirstRun = (viewer: Viewer, { guild, members, projects }: Workspace) =>
  viewer.isOperator &&
  guild.ownerId === viewer.id &&
  members.size === 1 &&
  projects.size === 1 &&
  !checklistState(guild.id);
