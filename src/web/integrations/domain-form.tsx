import { graphql, type ResultOf } from '../../client/graphql';
import { write } from '../api/client';
import { Field, Form, type FormValues } from '../ui/form';

export const DOMAIN = graphql(`
  fragment DomainSettings on PageDomain {
    id
    domain
    name
    primaryColor
    logoUrl
    backgroundUrl
    verified
    verification {
      name
      value
      problem
    }
  }
`);

export interface DomainProps {
  guildId: string;
  domain: ResultOf<typeof DOMAIN>;
  reload: () => Promise<void>;
}

const CREATE = graphql(`
  mutation CreatePageDomain($guildId: ID!, $input: PageDomainCreateInput!) {
    pageDomainCreate(guildId: $guildId, input: $input) {
      id
    }
  }
`);

const UPDATE = graphql(`
  mutation UpdatePageDomain($guildId: ID!, $id: ID!, $input: PageDomainUpdateInput!) {
    pageDomainUpdate(guildId: $guildId, id: $id, input: $input) {
      id
    }
  }
`);

type DomainFormProps = Omit<DomainProps, 'domain'> & { domain?: DomainProps['domain']; close: () => void };

export function DomainForm({ guildId, domain, reload, close }: DomainFormProps) {
  async function save({ text, optional, onlyChanged }: FormValues) {
    const input = {
      domain: text('domain').trim(),
      name: optional('name') ?? null,
      primaryColor: optional('primaryColor') ?? null,
    };
    if (domain) await write(UPDATE, { guildId, id: domain.id, input: onlyChanged(input) });
    else await write(CREATE, { guildId, input });
    await reload();
    close();
  }

  return (
    <Form
      submit={domain ? 'Save domain' : 'Add domain'}
      draft={`page domain ${domain?.id ?? guildId}`}
      onSubmit={save}
      onCancel={close}
    >
      <Field
        label="Host name"
        name="domain"
        defaultValue={domain?.domain}
        placeholder="book.example.com"
        hint={domain?.verified ? 'Another one has to be verified afresh.' : undefined}
        autoCapitalize="off"
        spellCheck={false}
        required
      />
      <div className="field-pair">
        <Field
          label="Name on its pages"
          name="name"
          defaultValue={domain?.name ?? ''}
          hint="The workspace’s, if empty."
          maxLength={200}
        />
        <Field
          label="Colour"
          name="primaryColor"
          defaultValue={domain?.primaryColor ?? ''}
          hint="Such as #0f766e or teal."
          spellCheck={false}
        />
      </div>
    </Form>
  );
}
