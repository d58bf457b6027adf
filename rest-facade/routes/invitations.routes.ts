import { graphql, mutation, query } from '../graphql';
import { flatten } from '../reshape';
import { GUILD, route, RouteTable } from '../route';

const INVITATIONS = `${GUILD}/invitations`;
const BY_TOKEN = '/invitations/{invitationToken}';
const permission = 'MANAGE_MEMBERS';

const Invitation = graphql(`
  fragment Invitation on Invitation {
    id
    email
    maxUses
    usesLeft
    creatorId
    createdAt
    expiresAt
  }
`);

const NewInvitationFields = graphql(
  `
    fragment NewInvitationFields on NewInvitation {
      invitation {
        ...Invitation
      }
      url
    }
  `,
  [Invitation],
);

flatten(NewInvitationFields, 'invitation');

const PreviewFields = graphql(`
  fragment PreviewFields on InvitationPreview {
    guildId
    guildName
    inviterName
    email
    expiresAt
  }
`);

const Membership = graphql(`
  fragment Membership on Membership {
    guildId
    userId
  }
`);

export const invitationRoutes = new RouteTable('Invitations', [
  route.get(INVITATIONS, 'List open invitations', {
    permission,
    document: query('guild.invitations', Invitation),
  }),
  route.post(INVITATIONS, 'Create an invitation', {
    permission,
    example: { body: { max_uses: 5 } },
    document: mutation('invitationCreate', NewInvitationFields),
  }),
  route.delete(`${INVITATIONS}/{invitationId}`, 'Withdraw an invitation', {
    permission,
    document: mutation('invitationDelete'),
  }),
  route.get(BY_TOKEN, 'Preview an invitation', {
    public: true,
    document: query('invitation', PreviewFields),
  }),
  route.post(`${BY_TOKEN}/accept`, 'Accept an invitation', {
    document: mutation('invitationAccept', Membership),
  }),
  route.post(`${BY_TOKEN}/sign-up`, 'Sign up by invitation', {
    public: true,
    headers: { Origin: "Must be the service's own." },
    example: { body: { name: 'New member', email: 'new.member@example.com', password: 'a long passphrase' } },
    document: mutation('invitationSignUp', Membership),
  }),
]);
