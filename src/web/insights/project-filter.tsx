import type { Project } from '../../client';
import { Choice } from '../ui/choice';

interface ProjectFilterProps {
  projects: Project[];
  chosen?: string;
  onChoose: (id: string) => void;
}

export const ProjectFilter = ({ projects, chosen = '', onChoose }: ProjectFilterProps) => (
  <Choice
    label="Project"
    options={[{ id: '', name: 'All projects' }, ...projects]}
    value={chosen}
    placeholder="Unknown project"
    onChoose={onChoose}
  />
);
