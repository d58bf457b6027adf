import { z } from 'zod';
import { Upload } from '../../src/platform/files/upload';
import { graphql } from '../graphql';
import { route, RouteTable } from '../route';
import { DownloadFile, sendFile, sendsFile } from '../wire/download';
import {
  clearable,
  GUILD,
  id,
  instant,
  nextCursor,
  nextCursorOf,
  pageQuery,
  pageVariables,
} from '../wire/fields';
import { attachment, AttachmentFields, toFile } from '../wire/file';
import { toInput } from '../wire/names';

const FILES = `${GUILD}/files`;
const FILE = `${FILES}/{fileId}`;
const FOLDER = `${FILES}/folder/{folderId}`;

const inFolder = { folder_id: id.optional().describe('The root if left out.') };

const folderBody = z.object({
  name: z.string(),
  parent_id: clearable(id).describe('Null is the root.'),
  parent: clearable(id).describe('An alias of `parent_id`.'),
});

/** No answer holds `parent`, so in a folder that was read and sent back it is the one that was meant. */
const parentOf = ({ parent, parent_id }: Partial<z.output<typeof folderBody>>) =>
  parent === undefined ? parent_id : parent;

const folder = z
  .object({ id, name: z.string(), parent_id: id.optional(), created_at: instant })
  .meta({ id: 'Folder' });

const file = attachment.extend({ folder_id: id.optional() }).meta({ id: 'File' });

const FolderFields = graphql(`
  fragment FolderFields on Folder {
    id
    name
    parent_id: parentId
    created_at: createdAt
  }
`);

const FileFields = graphql(
  `
    fragment FileFields on File {
      ...AttachmentFields
      folder_id: folderId
    }
  `,
  [AttachmentFields],
);

export const fileRoutes = new RouteTable('Files', [
  route({
    method: 'GET',
    path: FILES,
    summary: 'List a folder',
    permission: 'VIEW_FILES',
    cached: true,
    query: pageQuery.extend(inFolder),
    response: z.object({ folders: z.array(folder), files: z.array(file), next_cursor: nextCursor }),
    document: graphql(
      `
        query ListFolder($guildId: ID!, $folderId: ID, $first: Int, $after: String) {
          guild(id: $guildId) {
            folderContents(folderId: $folderId, first: $first, after: $after) {
              nodes {
                ...FolderFields
                ...FileFields
              }
              pageInfo {
                hasNextPage
                endCursor
              }
            }
          }
        }
      `,
      [FolderFields, FileFields],
    ),
    variables: ({ path, query }) => ({ ...path, ...pageVariables(query), folderId: query.folder_id || null }),
    answer: ({ guild }) => {
      const page = guild?.folderContents;
      return (
        page && {
          folders: page.nodes.flatMap((node) => ('size' in node ? [] : [node])),
          files: page.nodes.flatMap((node) => ('size' in node ? [toFile(node)] : [])),
          next_cursor: nextCursorOf(page),
        }
      );
    },
  }),
  route({
    method: 'POST',
    path: FILES,
    summary: 'Create a folder',
    permission: 'MANAGE_FILES',
    body: folderBody,
    example: { body: { name: 'Contracts' } },
    response: folder,
    document: graphql(
      `
        mutation CreateFolder($guildId: ID!, $input: FolderCreateInput!) {
          folderCreate(guildId: $guildId, input: $input) {
            ...FolderFields
          }
        }
      `,
      [FolderFields],
    ),
    variables: ({ path, body }) => ({ ...path, input: { name: body.name, parentId: parentOf(body) } }),
    answer: (data) => data.folderCreate,
  }),
  route({
    method: 'PUT',
    path: FOLDER,
    summary: 'Rename or move a folder',
    permission: 'MANAGE_FILES',
    body: folderBody.partial(),
    example: { body: { name: 'Signed contracts', parent_id: null } },
    response: folder,
    document: graphql(
      `
        mutation UpdateFolder($guildId: ID!, $folderId: ID!, $input: FolderUpdateInput!) {
          folderUpdate(guildId: $guildId, id: $folderId, input: $input) {
            ...FolderFields
          }
        }
      `,
      [FolderFields],
    ),
    variables: ({ path, body }) => ({ ...path, input: { name: body.name, parentId: parentOf(body) } }),
    answer: (data) => data.folderUpdate,
  }),
  route({
    method: 'DELETE',
    path: FOLDER,
    summary: 'Delete a folder and all that it holds',
    permission: 'MANAGE_FILES',
    response: folder,
    document: graphql(
      `
        mutation DeleteFolder($guildId: ID!, $folderId: ID!) {
          folderDelete(guildId: $guildId, id: $folderId) {
            ...FolderFields
          }
        }
      `,
      [FolderFields],
    ),
    answer: (data) => data.folderDelete,
  }),
  route({
    method: 'POST',
    path: `${FILES}/upload`,
    summary: 'Upload a file',
    permission: 'MANAGE_FILES',
    query: z.object(inFolder),
    accepts: ['multipart'],
    response: file,
    document: graphql(
      `
        mutation UploadFile($guildId: ID!, $folderId: ID, $file: Upload!) {
          fileUpload(guildId: $guildId, folderId: $folderId, file: $file) {
            ...FileFields
          }
        }
      `,
      [FileFields],
    ),
    variables: ({ path, query, request }) => ({
      ...path,
      folderId: query.folder_id || null,
      file: new Upload(request),
    }),
    answer: (data) => toFile(data.fileUpload),
  }),
  route({
    method: 'GET',
    path: FILE,
    summary: 'Get a file',
    permission: 'VIEW_FILES',
    cached: true,
    response: file,
    document: graphql(
      `
        query GetFile($guildId: ID!, $fileId: ID!) {
          guild(id: $guildId) {
            file(id: $fileId) {
              ...FileFields
            }
          }
        }
      `,
      [FileFields],
    ),
    answer: ({ guild }) => guild?.file && toFile(guild.file),
  }),
  route({
    method: 'GET',
    path: `${FILE}/content`,
    summary: 'Download a file',
    permission: 'VIEW_FILES',
    ...sendsFile,
    document: DownloadFile,
    variables: ({ path }) => ({ guildId: path.guildId, source: 'CLOUD_FILE' as const, id: path.fileId }),
    answer: (data, call) => sendFile(data.download, call),
  }),
  route({
    method: 'PUT',
    path: FILE,
    summary: 'Rename or move a file',
    permission: 'MANAGE_FILES',
    body: z.object({ name: z.string().optional(), folder_id: clearable(id).describe('Null is the root.') }),
    example: { body: { name: 'Offer.txt', folder_id: '{folderId}' } },
    response: file,
    document: graphql(
      `
        mutation UpdateFile($guildId: ID!, $fileId: ID!, $input: FileUpdateInput!) {
          fileUpdate(guildId: $guildId, id: $fileId, input: $input) {
            ...FileFields
          }
        }
      `,
      [FileFields],
    ),
    variables: ({ path, body }) => ({ ...path, input: toInput(body) }),
    answer: (data) => toFile(data.fileUpdate),
  }),
  route({
    method: 'DELETE',
    path: FILE,
    summary: 'Delete a file',
    permission: 'MANAGE_FILES',
    document: graphql(`
      mutation DeleteFile($guildId: ID!, $fileId: ID!) {
        fileDelete(guildId: $guildId, id: $fileId)
      }
    `),
  }),
]);
