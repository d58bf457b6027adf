import type { Permission } from '../../../client';
import { List, Row, Section } from '../../account/section';
import { byArea, EVERY_PERMISSION, PERMISSIONS } from './catalogue';

/** For a member who cannot see the whole workspace's grants. */
export const OwnPermissions = ({ held }: { held: readonly Permission[] }) => (
  <Section
    title="What you may do"
    lead="In the whole workspace. You may hold more in single projects, and an admin can give you more."
  >
    <List empty="You hold nothing workspace-wide.">
      {byArea(EVERY_PERMISSION.filter((permission) => held.includes(permission))).map(
        ([area, permissions]) => (
          <Row key={area} name={area} facts={permissions.map((permission) => PERMISSIONS[permission].name)} />
        ),
      )}
    </List>
  </Section>
);
