import { Link } from 'wouter';
import { useLive, useWorkspace } from '../live/workspace';
import { importHref } from '../shell/addresses';

export function useMayImport(): boolean {
  const workspace = useWorkspace();
  return useLive(workspace, () => workspace.guild).myPermissions.includes('MANAGE_PROJECTS');
}

/** For a board without tasks. */
export function ImportOffer() {
  const { guild } = useWorkspace();
  if (!useMayImport()) return null;
  return (
    <p className="import-offer muted">
      Is your work somewhere else? <Link href={importHref(guild.id)}>Bring it in</Link> from Trello, Jira,
      Linear, Asana, GitHub or a spreadsheet.
    </p>
  );
}
