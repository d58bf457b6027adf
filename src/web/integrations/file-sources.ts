import type { Permission } from '../../client';
import type { graphql } from '../../client/graphql';
import { useLive, useRecords, useWorkspace } from '../live/workspace';

export type FileSource = ReturnType<typeof graphql.scalar<'FileSource'>>;

export const SOURCES: Record<FileSource, { name: string; deletedWith: Permission; isInProjects?: true }> = {
  CLOUD_FILE: { name: 'Files', deletedWith: 'MANAGE_FILES' },
  TASK_ATTACHMENT: { name: 'Task attachments', deletedWith: 'EDIT_TASKS', isInProjects: true },
  TICKET_ATTACHMENT: { name: 'Ticket attachments', deletedWith: 'MANAGE_TICKETS', isInProjects: true },
  DOCUMENT_IMAGE: { name: 'Document images', deletedWith: 'MANAGE_DOCUMENTS', isInProjects: true },
  PAGE_ASSET: { name: 'Branding images', deletedWith: 'MANAGE_PAGES' },
};

export const FILE_CHANGES =
  /^(file|folder|attachment|ticket_attachment|page_asset|document_image)\.|^(task|ticket|document|topic|project|page_domain)\.deleted/;

/** A file does not name its project, so holding the right in any one is enough to be offered. The service judges each. */
export function useMayDelete(): (file: { source: FileSource }) => boolean {
  const workspace = useWorkspace();
  const guild = useLive(workspace, () => workspace.guild);
  const projects = useRecords('projects');
  return ({ source }) => {
    const { deletedWith, isInProjects } = SOURCES[source];
    return (isInProjects ? projects : [guild]).some(({ myPermissions }) =>
      myPermissions.includes(deletedWith),
    );
  };
}
