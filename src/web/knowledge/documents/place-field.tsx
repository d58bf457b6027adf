import type { Document } from '../../../client';
import { type FormValues, SelectField } from '../../ui/form';
import { useLibrary } from './library';

type Place = Pick<Document, 'projectId' | 'topicId'>;

const valueOf = ({ projectId, topicId }: Place) => `${projectId}/${topicId ?? ''}`;

export function placeFrom(values: FormValues): Place {
  const [projectId = '', topicId] = values.text('place').split('/');
  return { projectId, topicId: topicId || null };
}

/** Where a document is: a project, and perhaps one of its topics. */
export function PlaceField({ place }: { place?: Place }) {
  const { topics, projectsWith } = useLibrary();
  return (
    <SelectField
      label="Place"
      name="place"
      hint="Whoever may see that project’s documents can read it."
      defaultValue={place && valueOf(place)}
    >
      {projectsWith('MANAGE_DOCUMENTS').map(({ id: projectId, name }) => (
        <optgroup key={projectId} label={name}>
          <option value={valueOf({ projectId, topicId: null })}>{name}, in no topic</option>
          {topics
            .filter((topic) => topic.projectId === projectId)
            .map((topic) => (
              <option key={topic.id} value={valueOf({ projectId, topicId: topic.id })}>
                {topic.name}
              </option>
            ))}
        </optgroup>
      ))}
    </SelectField>
  );
}
