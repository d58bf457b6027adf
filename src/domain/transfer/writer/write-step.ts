import type { Identified } from '../../../../entities/guild-record';
import type { Holding } from '../../kernel/access';
import type { Work, WrittenKind } from '../plan/steps';
import { labelWriter, milestoneWriter, ticketWriter } from './board-writers';
import { documentWriter, topicWriter } from './document-writers';
import { fileWriter, folderWriter } from './file-writers';
import { projectWriter } from './project-writer';
import type { Step } from './step';
import { taskWriter, writeOrder } from './task-writer';
import { writeParts, type Writer } from './write-parts';

/** Whoever manages all projects may fill their boards. Documents, tickets and files take their own permissions. */
export const LENT_TO_IMPORTS: Holding = {
  name: 'import',
  global: [
    'VIEW_TASKS',
    'MANAGE_TASKS',
    'EDIT_TASKS',
    'SET_STATE',
    'ASSIGN_TASK',
    'UNASSIGN_TASK',
    'MANAGE_LABELS',
    'MANAGE_MILESTONES',
  ],
  byProject: new Map(),
};

export const WRITERS: Record<WrittenKind, Writer<WrittenKind, Identified>> = {
  labels: labelWriter,
  projects: projectWriter,
  milestones: milestoneWriter,
  tasks: taskWriter,
  topics: topicWriter,
  documents: documentWriter,
  tickets: ticketWriter,
  folders: folderWriter,
  files: fileWriter,
};

export async function writeStep(step: Step, work: Work): Promise<void> {
  await (work.kind === 'order' ? writeOrder(step, work) : writeParts(step, WRITERS[work.kind], work.parts));
  await step.finish();
}
