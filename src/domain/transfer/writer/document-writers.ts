import { Document } from '../../../../entities/document';
import { Label } from '../../../../entities/label';
import { StoredFile } from '../../../../entities/stored-file';
import { Topic } from '../../../../entities/topic';
import { urlOf } from '../../files/stored-files/links';
import { filesByIds } from '../../files/stored-files/files';
import { createDocument, updateDocument } from '../../knowledge/documents/documents';
import { createTopic, updateTopic } from '../../knowledge/documents/topics';
import { IMAGE_URL } from '../records';
import { loadProjects, projectRefOf, unchecked } from './board-writers';
import type { Step } from './step';
import type { Writer } from './write-parts';

export const topicWriter: Writer<'topics', Topic> = {
  kind: 'topics',
  entity: Topic,
  edit: ({ tx }, { guildId, id }, input) => updateTopic(tx, { guildId, id }, input),
  async prepare(step, parts) {
    const { tx } = step;
    await loadProjects(step, parts);
    return {
      inputOf: (part) => ({
        name: part.name,
        inBin: part.inBin,
        projectId: projectRefOf(step, part).projectId,
      }),
      add: (input) => createTopic(tx, tx, unchecked(input)),
    };
  },
};

/** Returns what points a text's images at their copies in this guild. */
async function imageMover({ tx, links }: Step, texts: string[]) {
  const keys = texts.flatMap((text) => Array.from(text.matchAll(IMAGE_URL), ([, key = '']) => key));
  await links.load('files', keys, StoredFile);
  const images = await filesByIds(tx, links.idsOf('files', keys) ?? []);
  const urls = new Map(images.map((image) => [image.id, urlOf(tx.services.urls, image)]));
  return (text: string) =>
    text.replace(IMAGE_URL, (url, key: string) => urls.get(links.idOf('files', key) ?? '') ?? url);
}

export const documentWriter: Writer<'documents', Document> = {
  kind: 'documents',
  entity: Document,
  edit: ({ tx }, { guildId, id }, input) => updateDocument(tx, { guildId, id }, input),
  async prepare(step, parts) {
    const { tx, links } = step;
    await loadProjects(step, parts);
    await links.load(
      'topics',
      parts.map(({ topicId }) => topicId),
      Topic,
    );
    await links.load(
      'labels',
      parts.flatMap(({ labelIds = [] }) => labelIds),
      Label,
    );
    const moveImages = await imageMover(
      step,
      parts.flatMap(({ content }) => content ?? []),
    );
    return {
      inputOf: ({ title, content, isPublic, inBin, ...part }) => ({
        title,
        isPublic,
        inBin,
        content: content && moveImages(content),
        projectId: part.projectId && projectRefOf(step, part).projectId,
        topicId: links.idOf('topics', part.topicId),
        labelIds: links.idsOf('labels', part.labelIds),
      }),
      async add({ content = '', ...input }, part) {
        return Object.assign(
          await createDocument(tx, tx, unchecked({ ...input, content })),
          step.pastOf(part),
        );
      },
    };
  },
};
