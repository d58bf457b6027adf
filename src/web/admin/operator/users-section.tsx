import { Building2, Link2, Pencil, Plus, UserRound } from 'lucide-react';
import { type AccountProps, Row, Section } from '../../account/section';
import { sectionHref } from '../../shell/addresses';
import { Avatar } from '../../ui/avatar';
import { DialogButton } from '../../ui/dialog';
import { Loaded } from '../../ui/states';
import { Findable } from '../findable';
import { RowMenu } from '../row-menu';
import { AddToWorkspace, EditUser, NewUser, SignInLink } from './user-forms';
import { type User, useUsers } from './users';

export default function UsersSection({ viewer: { id: myId, guilds }, dates }: AccountProps) {
  const { reading, users } = useUsers();
  const { reload } = reading;

  function row(user: User) {
    const { id, name, email, pendingEmail, createdAt } = user;
    const unconfirmed = pendingEmail && `${pendingEmail}, not confirmed`;
    const isMe = id === myId;
    return (
      <Row
        key={id}
        mark={<Avatar name={name} />}
        name={name}
        facts={[isMe && 'you', email ?? unconfirmed ?? `no address, since ${dates.day(createdAt)}`]}
      >
        {user.isOperator && <span className="chip">Operator</span>}
        {user.disabled && <span className="chip danger">Disabled</span>}
        <RowMenu
          name={name}
          actions={[
            isMe
              ? { name: 'Your profile', icon: UserRound, href: sectionHref(undefined, 'profile') }
              : {
                  name: 'Edit',
                  icon: Pencil,
                  dialog: {
                    title: `Edit ${name}`,
                    content: (close) => <EditUser {...{ user, reload, close }} />,
                  },
                },
            !isMe &&
              !user.disabled && {
                name: 'Give a sign-in link',
                icon: Link2,
                dialog: {
                  title: `A link for ${name}`,
                  content: (close) => <SignInLink {...{ user, close }} />,
                },
              },
            !isMe &&
              guilds.length > 0 && {
                name: 'Add to a workspace',
                icon: Building2,
                dialog: {
                  title: `Add ${name} to a workspace`,
                  content: (close) => <AddToWorkspace {...{ user, guilds, close }} />,
                },
              },
          ]}
        />
      </Row>
    );
  }

  return (
    <Section
      title="Accounts on this server"
      lead="Most people make their own, from an invitation."
      action={
        <DialogButton look="primary" icon={Plus} label="New user">
          {(close) => <NewUser {...{ reload, close }} />}
        </DialogButton>
      }
    >
      <Loaded of={reading}>
        {() => (
          <Findable
            label="Find a user"
            items={users}
            textOf={({ name, email, pendingEmail }) => [name, email, pendingEmail].join(' ')}
            empty="There is no account."
          >
            {(shown) => <ul className="list">{shown.map(row)}</ul>}
          </Findable>
        )}
      </Loaded>
    </Section>
  );
}
