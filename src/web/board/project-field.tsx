import type { Project } from '../../client';
import { SelectField } from '../ui/form';

/** A form's `projectId`, which is asked for only if there is a choice. */
export const ProjectField = ({ projects }: { projects: Project[] }) =>
  projects.length === 1 ? (
    <input type="hidden" name="projectId" value={projects[0]?.id} />
  ) : (
    <SelectField name="projectId" label="Project" required>
      {projects.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </SelectField>
  );
