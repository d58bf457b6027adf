import { useState } from 'react';
import { write } from '../api/client';
import { graphql } from '../../client/graphql';
import { useRead } from '../api/use-read';
import { Avatar } from '../ui/avatar';
import { ConfirmButton } from '../ui/dialog';
import { Pager } from '../ui/pager';
import { Loaded } from '../ui/states';
import { Invitations } from './invitations';
import { List, Row, Section, type WorkspaceProps } from './section';

const MEMBERS = graphql(`
  query Members($guildId: ID!, $after: String) {
    guild(id: $guildId) {
      members(after: $after) {
        nodes {
          id
          name
          createdAt
          roles {
            name
          }
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);

const REMOVE = graphql(`
  mutation RemoveMember($guildId: ID!, $id: ID!) {
    memberRemove(guildId: $guildId, id: $id)
  }
`);

export function Members(props: WorkspaceProps) {
  const { guild, viewer, dates } = props;
  const [after, setAfter] = useState<string | null>(null);
  const reading = useRead(MEMBERS, { guildId: guild.id, after });
  const mayManage = guild.myPermissions.includes('MANAGE_MEMBERS');

  return (
    <>
      {mayManage && <Invitations {...props} />}
      <Section title={`People in ${guild.name}`}>
        <Loaded of={reading}>
          {({ guild: found }) => (
            <>
              <List empty="Nobody else is on this page.">
                {found?.members.nodes.map(({ id, name, createdAt, roles }) => (
                  <Row
                    key={id}
                    mark={<Avatar name={name} />}
                    name={name}
                    facts={[
                      id === viewer.id && 'you',
                      id === guild.ownerId && 'owner',
                      ...roles.map((role) => role.name),
                      `joined ${dates.day(createdAt)}`,
                    ]}
                  >
                    {mayManage && id !== guild.ownerId && id !== viewer.id && (
                      <ConfirmButton
                        label="Remove"
                        title={`Remove ${name}?`}
                        confirm="Remove member"
                        onConfirm={() => write(REMOVE, { guildId: guild.id, id }).then(reading.reload)}
                      >
                        They lose their access, assignments and booking links. Their personal projects pass to
                        the owner.
                      </ConfirmButton>
                    )}
                  </Row>
                ))}
              </List>
              <Pager {...{ after, setAfter }} pageInfo={found?.members.pageInfo} />
            </>
          )}
        </Loaded>
      </Section>
    </>
  );
}
