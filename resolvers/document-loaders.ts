import type { GraphQLResolveInfo } from 'graphql';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import {
  type DocumentListRequest,
  documentsByIds,
  listDocuments,
  outlinesByIds,
  topicsByIds,
} from '../src/domain/knowledge/documents/read-documents';
import { byId, spendingOnText } from './loader';
import { selects } from './look-ahead';

export const topics = byId(topicsByIds);

const documents = byId(documentsByIds);
const outlines = byId(outlinesByIds);

export const documentsFor = (info: GraphQLResolveInfo) => (selects(info, 'content') ? documents : outlines);

export function pageOfDocuments(
  ctx: Context,
  guildId: string,
  request: DocumentListRequest,
  info: GraphQLResolveInfo,
) {
  const withContent = selects(info, 'content');
  const list = async () => reading(ctx, guildId, (reader) => listDocuments(reader, request, withContent));
  return withContent ? spendingOnText(ctx, list, ({ nodes }) => nodes.map(({ content }) => content)) : list();
}
