import { graphql } from '../../../client/graphql';
import { read, write } from '../../api/client';
import { useChangeCount, useWorkspace } from '../../live/workspace';
import { usePages } from '../../work/use-pages';
import { FILE, type StoredFile } from './file-marks';

const CONTENTS = graphql(
  `
    query FolderContents($guildId: ID!, $folderId: ID, $after: String) {
      guild(id: $guildId) {
        list: folderContents(folderId: $folderId, after: $after) {
          nodes {
            __typename
            ... on Folder {
              id
              name
              createdAt
            }
            ...StoredFile
          }
          pageInfo {
            hasNextPage
            endCursor
          }
        }
      }
    }
  `,
  [FILE],
);

export const CREATE_FOLDER = graphql(`
  mutation CreateFolder($guildId: ID!, $input: FolderCreateInput!) {
    folderCreate(guildId: $guildId, input: $input) {
      id
    }
  }
`);

const CHANGE_FOLDER = graphql(`
  mutation ChangeFolder($guildId: ID!, $id: ID!, $input: FolderUpdateInput!) {
    folderUpdate(guildId: $guildId, id: $id, input: $input) {
      id
    }
  }
`);

const DELETE_FOLDER = graphql(`
  mutation DeleteFolder($guildId: ID!, $id: ID!) {
    folderDelete(guildId: $guildId, id: $id) {
      id
    }
  }
`);

const CHANGE_FILE = graphql(`
  mutation ChangeFile($guildId: ID!, $id: ID!, $input: FileUpdateInput!) {
    fileUpdate(guildId: $guildId, id: $id, input: $input) {
      id
    }
  }
`);

const DELETE_FILE = graphql(`
  mutation DeleteFile($guildId: ID!, $id: ID!) {
    fileDelete(guildId: $guildId, id: $id)
  }
`);

const DOWNLOAD = graphql(`
  query DownloadFile($guildId: ID!, $id: ID!) {
    download(guildId: $guildId, id: $id, source: CLOUD_FILE) {
      downloadUrl
    }
  }
`);

export type Entry =
  | (StoredFile & { __typename: 'File' })
  | { __typename: 'Folder'; id: string; name: string; createdAt: string };

/** A folder's id, or null for the top. */
export type FolderId = string | null;

const useFileChanges = () => useChangeCount(({ type }) => /^(file|folder)\./.test(type));

export const useEntries = (folderId: FolderId) =>
  usePages(CONTENTS, { guildId: useWorkspace().guild.id, folderId }, useFileChanges(), Infinity);

export const changeEntry = (
  guildId: string,
  { __typename, id }: Entry,
  { name, to }: { name?: string; to?: FolderId },
): Promise<unknown> =>
  __typename === 'Folder'
    ? write(CHANGE_FOLDER, { guildId, id, input: { name, parentId: to } })
    : write(CHANGE_FILE, { guildId, id, input: { name, folderId: to } });

export const deleteEntry = (guildId: string, { __typename, id }: Entry): Promise<unknown> =>
  __typename === 'Folder' ? write(DELETE_FOLDER, { guildId, id }) : write(DELETE_FILE, { guildId, id });

/** Asks for a fresh address, since the one in the list lasts a quarter of an hour. It is served as an attachment. */
export async function download(guildId: string, id: string): Promise<void> {
  const href = (await read(DOWNLOAD, { guildId, id })).download.downloadUrl;
  Object.assign(document.createElement('a'), { href, download: '' }).click();
}
