import { graphql, mutation, query } from '../graphql';
import { computed, reshape } from '../reshape';
import { GUILD, route, RouteTable } from '../route';
import { downloads } from '../wire/download';
import { Attachment } from '../wire/file';
import { nextCursor, nextCursorOf } from '../wire/paging';
import { id } from '../wire/types';

const FILES = `${GUILD}/files`;
const FILE = `${FILES}/{fileId}`;
const FOLDER = `${FILES}/folder/{folderId}`;

const inFolder = { folder_id: id.transform((text) => text || null).optional() };

/** No answer holds `parent`, so in a folder that was read and sent back it is the one that was meant. */
const aliases = { parentId: ['parent_id', 'parent'] };

const Folder = graphql(`
  fragment Folder on Folder {
    id
    name
    parentId
    createdAt
  }
`);

const File = graphql(
  `
    fragment File on File {
      ...Attachment
      folderId
    }
  `,
  [Attachment],
);

const ContentsFields = graphql(
  `
    fragment ContentsFields on FolderEntryConnection {
      folders: nodes {
        ...Folder
      }
      files: nodes {
        ...File
      }
      next_cursor: pageInfo {
        hasNextPage
        endCursor
      }
    }
  `,
  [Folder, File],
);

reshape(ContentsFields, { next_cursor: computed(nextCursor, (page) => nextCursorOf(page.next_cursor)) });

export const fileRoutes = new RouteTable('Files', [
  route.get(FILES, 'List a folder', {
    permission: 'VIEW_FILES',
    cached: true,
    document: query('guild.folderContents', ContentsFields),
    query: ['first', 'after', 'folderId'],
    reads: inFolder,
  }),
  route.post(FILES, 'Create a folder', {
    permission: 'MANAGE_FILES',
    example: { body: { name: 'Contracts' } },
    document: mutation('folderCreate', Folder),
    aliases,
  }),
  route.put(FOLDER, 'Rename or move a folder', {
    permission: 'MANAGE_FILES',
    example: { body: { name: 'Signed contracts', parent_id: null } },
    document: mutation('folderUpdate', Folder),
    aliases,
  }),
  route.delete(FOLDER, 'Delete a folder and all that it holds', {
    permission: 'MANAGE_FILES',
    document: mutation('folderDelete', Folder),
  }),
  route.post(`${FILES}/upload`, 'Upload a file', {
    permission: 'MANAGE_FILES',
    document: mutation('fileUpload', File),
    query: ['folderId'],
    reads: inFolder,
  }),
  route.get(FILE, 'Get a file', {
    permission: 'VIEW_FILES',
    cached: true,
    document: query('guild.file', File),
  }),
  route.get(`${FILE}/content`, 'Download a file', {
    permission: 'VIEW_FILES',
    ...downloads('CLOUD_FILE'),
  }),
  route.put(FILE, 'Rename or move a file', {
    permission: 'MANAGE_FILES',
    example: { body: { name: 'Offer.txt', folder_id: '{folderId}' } },
    document: mutation('fileUpdate', File),
  }),
  route.delete(FILE, 'Delete a file', {
    permission: 'MANAGE_FILES',
    document: mutation('fileDelete'),
  }),
]);
