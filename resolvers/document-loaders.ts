import { documentsByIds, topicsByIds } from '../src/domain/knowledge/documents/read-documents';
import { byId } from './loader';

export const topics = byId(topicsByIds);
export const documents = byId(documentsByIds);
