import './integrations.css';
import { Plus } from 'lucide-react';
import { graphql } from '../../client/graphql';
import { Row, Section, type WorkspaceProps } from '../account/section';
import { write } from '../api/client';
import { useRead } from '../api/use-read';
import { useChangeCount } from '../live/workspace';
import { CopyField } from '../ui/copy-field';
import { ConfirmButton, DialogButton } from '../ui/dialog';
import { Loaded, Notice } from '../ui/states';
import { toast } from '../ui/toasts';
import { ActionButton } from './action-button';
import { DOMAIN, DomainForm, type DomainProps } from './domain-form';
import { DomainImage } from './domain-image';

const DOMAINS = graphql(
  `
    query PageDomains($guildId: ID!) {
      guild(id: $guildId) {
        pageDomains {
          ...DomainSettings
        }
      }
    }
  `,
  [DOMAIN],
);

const VERIFY = graphql(`
  mutation VerifyPageDomain($guildId: ID!, $id: ID!) {
    pageDomainVerify(guildId: $guildId, id: $id) {
      verified
    }
  }
`);

const DELETE = graphql(`
  mutation DeletePageDomain($guildId: ID!, $id: ID!) {
    pageDomainDelete(guildId: $guildId, id: $id)
  }
`);

function Verification({ guildId, domain: { id, domain, verification }, reload }: DomainProps) {
  async function check() {
    const { verified } = (await write(VERIFY, { guildId, id }, { repeatable: true })).pageDomainVerify;
    await reload();
    if (verified) toast(`${domain} is verified.`);
    else toast(`${domain} is not verified yet. A new record can take a while to spread.`, { failed: true });
  }
  return (
    <li>
      <div className="stack whole-line">
        <p className="muted">
          Publish this TXT record to show that the host is yours. After 7 days without it, another workspace
          can claim the host.
        </p>
        <dl className="dns-record">
          <dt>Name</dt>
          <dd>
            <CopyField label="Record name" value={verification.name} />
          </dd>
          <dt>Value</dt>
          <dd>
            <CopyField label="Record value" value={verification.value} />
          </dd>
        </dl>
        {verification.problem && <Notice>At the last check: {verification.problem}</Notice>}
        <div className="form-actions">
          <ActionButton action={check}>Check the record</ActionButton>
        </div>
      </div>
    </li>
  );
}

function DomainCard({ revision, ...props }: DomainProps & { revision: number }) {
  const { id, domain, name, primaryColor, verified } = props.domain;
  return (
    <ul className="list" aria-label={domain}>
      <Row
        mark={<span className="domain-colour" style={{ background: primaryColor ?? undefined }} />}
        name={domain}
        facts={[name, primaryColor]}
      >
        <span className={verified ? 'chip success' : 'chip warning'}>
          {verified ? 'Verified' : 'Not verified'}
        </span>
        <DialogButton label="Edit" title={`Edit ${domain}`}>
          {(close) => <DomainForm {...props} close={close} />}
        </DialogButton>
        <ConfirmButton
          label="Delete"
          title={`Delete ${domain}?`}
          confirm="Delete domain"
          onConfirm={() => write(DELETE, { guildId: props.guildId, id }).then(props.reload)}
        >
          Its images go with it, and booking pages on it lose their branding.
        </ConfirmButton>
      </Row>
      {!verified && <Verification {...props} />}
      <DomainImage {...props} assetType="LOGO" revision={revision} />
      <DomainImage {...props} assetType="BACKGROUND" revision={revision} />
    </ul>
  );
}

export default function Domains({ guild: { id: guildId } }: WorkspaceProps) {
  const revision = useChangeCount(({ type }) => type.startsWith('page_'));
  const reading = useRead(DOMAINS, { guildId }, revision);
  const { reload } = reading;
  return (
    <Section
      title="Page domains"
      lead="Booking pages on a host of your own, in your name and colours. Point it at a proxy that ends TLS and forwards to this server."
      action={
        <DialogButton look="primary" icon={Plus} label="New domain">
          {(close) => <DomainForm {...{ guildId, reload, close }} />}
        </DialogButton>
      }
    >
      <Loaded of={reading}>
        {({ guild }) =>
          guild?.pageDomains.length ? (
            guild.pageDomains.map((domain) => (
              <DomainCard key={domain.id} {...{ guildId, domain, reload, revision }} />
            ))
          ) : (
            <p className="no-rows">There are no page domains.</p>
          )
        }
      </Loaded>
    </Section>
  );
}
