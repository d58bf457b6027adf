import { Link } from 'wouter';
import { graphql } from '../../../client/graphql';
import { useRead } from '../../api/use-read';
import { useChangeCount, useWorkspace } from '../../live/workspace';
import { placeHref } from '../../shell/addresses';
import type { FolderId } from './entries';
import { useDrop } from './use-drop';

const FOLDER = graphql(`
  query FolderName($guildId: ID!, $id: ID!) {
    guild(id: $guildId) {
      folder(id: $id) {
        name
        parentId
      }
    }
  }
`);

interface PathProps {
  id: FolderId;
  isCurrent?: boolean;
  /** Takes the place of following the link. */
  onOpen?: (id: FolderId) => void;
}

function Step({ id, name, isCurrent, onOpen }: PathProps & { name: string }) {
  const { guild } = useWorkspace();
  return (
    <Link
      className="clip"
      href={placeHref(guild.id, 'files', id ?? undefined)}
      aria-current={isCurrent ? 'page' : undefined}
      onClick={(event) => {
        if (!onOpen) return;
        event.preventDefault();
        onOpen(id);
      }}
      {...useDrop(id)}
    >
      {name}
    </Link>
  );
}

function Inner({ id, ...rest }: PathProps & { id: string }) {
  const { guild } = useWorkspace();
  const revision = useChangeCount(({ entityId }) => entityId === id);
  const folder = useRead(FOLDER, { guildId: guild.id, id }, revision).data?.guild?.folder;
  return (
    <>
      <FolderPath id={folder?.parentId ?? null} onOpen={rest.onOpen} />
      {folder && <Step id={id} name={folder.name} {...rest} />}
    </>
  );
}

/** Links to each folder from the top down to this one. */
export const FolderPath = ({ id, ...rest }: PathProps) =>
  id ? <Inner key={id} id={id} {...rest} /> : <Step id={null} name="All files" {...rest} />;
