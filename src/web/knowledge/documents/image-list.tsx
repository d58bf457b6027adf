import { Trash2 } from 'lucide-react';
import { graphql } from '../../../client/graphql';
import { useRead } from '../../api/use-read';
import { useChangeCount } from '../../live/workspace';
import { ConfirmButton } from '../../ui/dialog';
import { Loaded } from '../../ui/states';
import { sizeOf } from '../../ui/bytes';
import { FILE, ScanChip, Thumbnail } from '../files/file-marks';
import type { DialogProps } from './document-dialogs';
import { useLibrary } from './library';

const IMAGES = graphql(
  `
    query DocumentImages($guildId: ID!, $id: ID!) {
      guild(id: $guildId) {
        document(id: $id) {
          content
          images {
            ...StoredFile
          }
        }
      }
    }
  `,
  [FILE],
);

const DELETE_IMAGE = graphql(`
  mutation DeleteDocumentImage($guildId: ID!, $documentId: ID!, $id: ID!) {
    documentImageDelete(guildId: $guildId, documentId: $documentId, id: $id)
  }
`);

/** An image that is taken out of the text stays, for the revisions, until it is deleted here. */
export function ImageList({ document: { id: documentId }, mayEdit }: DialogProps) {
  const { guild, save } = useLibrary();
  const revision = useChangeCount(
    ({ type, entityId }) => type.startsWith('document_image.') || entityId === documentId,
  );
  return (
    <Loaded of={useRead(IMAGES, { guildId: guild.id, id: documentId }, revision)}>
      {(data) => {
        const { images = [], content = '' } = data.guild?.document ?? {};
        if (images.length === 0)
          return <p className="muted">It has no images. Paste or drop one into the editor.</p>;
        return (
          <ul className="list">
            {images.map((image) => (
              <li key={image.id}>
                <Thumbnail file={image} />
                <div className="grow">
                  <strong>{image.name}</strong>
                  <small>
                    {sizeOf(image.size)}
                    {!content.includes(image.id) && ' · Not in the text'}
                  </small>
                </div>
                <ScanChip file={image} />
                {mayEdit && (
                  <ConfirmButton
                    iconOnly
                    icon={Trash2}
                    label={`Delete ${image.name}`}
                    confirm="Delete"
                    onConfirm={() => save(DELETE_IMAGE, { documentId, id: image.id })}
                  >
                    The text and its revisions can no longer show it. This cannot be undone.
                  </ConfirmButton>
                )}
              </li>
            ))}
          </ul>
        );
      }}
    </Loaded>
  );
}
