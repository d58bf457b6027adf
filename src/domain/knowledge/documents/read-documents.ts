import { Document } from '../../../../entities/document';
import { Topic } from '../../../../entities/topic';
import { isUuid } from '../../../platform/ids';
import { type BinFilter, inBinFor } from '../../kernel/bin';
import type { PageRequest } from '../../kernel/paging';
import type { Reader } from '../../kernel/reader';
import type { Extent } from '../../kernel/records.sql';

export interface TopicListRequest extends PageRequest {
  bin?: BinFilter | null;
  projectId?: string | null;
}

export interface DocumentListRequest extends TopicListRequest {
  topicId?: string | null;
  labelId?: string | null;
}

/** A filter's id that names nothing matches nothing. */
const asIds = (id: string | undefined) => (id && isUuid(id) ? [id] : []);

/** As with tasks, a list that leaves out the bin leaves out binned projects too, unless it names one. */
function scopeOf({ directory }: Reader, { bin, projectId }: TopicListRequest) {
  const inBin = inBinFor(bin);
  if (projectId != null) return { inBin, projectId: { $in: asIds(directory.project(projectId)?.id) } };
  const hidden = [...directory.projects.values()].filter((project) => inBin === false && project.inBin);
  return { inBin, projectId: { $nin: hidden.map(({ id }) => id) } };
}

export const listTopics = (reader: Reader, request: TopicListRequest) =>
  reader.page(Topic, scopeOf(reader, request), request);

export function listDocuments(reader: Reader, request: DocumentListRequest) {
  const { topicId, labelId } = request;
  const where = {
    ...scopeOf(reader, request),
    ...(topicId != null && { topicId: { $in: asIds(topicId) } }),
    ...(labelId != null && { labelIds: { $overlap: asIds(labelId) } }),
  };
  return reader.page(Document, where, request);
}

export const lookUpTopic = (reader: Reader, id: string) => reader.lookUp(Topic, id);

export const lookUpDocument = (reader: Reader, id: string, extent: Extent) =>
  reader.lookUp(Document, id, extent);

export const topicsByIds = (reader: Reader, ids: string[]) => reader.byIds(Topic, ids);

export const documentsByIds = (reader: Reader, ids: string[]) => reader.briefs(Document, ids);

/** Seeing a project's documents is not seeing the project. */
export const projectInSight = ({ access, directory }: Reader, projectId: string) =>
  access.can('VIEW_TASKS', projectId) ? directory.project(projectId) : null;
