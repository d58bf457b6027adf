import { documentsByIds, topicsByIds } from '../src/domain/documents/read-documents';
import { byId } from './loader';

export const documents = byId(documentsByIds);
export const topics = byId(topicsByIds);
