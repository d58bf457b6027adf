import { BookText, Lock, SearchX, Trash2 } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Link } from 'wouter';
import { graphql } from '../../../client/graphql';
import { known } from '../../board/marks';
import { counted } from '../../ui/counted';
import { DialogButton } from '../../ui/dialog';
import { fold } from '../../ui/fold';
import { SearchField } from '../../ui/search-field';
import { Empty, Loaded } from '../../ui/states';
import { DocumentList } from './document-list';
import { useLibrary } from './library';
import { NewDocument } from './new-document';
import { TopicForm } from './topic-form';
import { useRead } from '../../api/use-read';

const SEARCH = graphql(`
  query SearchDocuments($guildId: ID!, $query: String!) {
    guild(id: $guildId) {
      searchResults(query: $query, types: [DOCUMENT], first: 50) {
        nodes {
          id
          snippet
        }
        pageInfo {
          hasNextPage
        }
      }
    }
  }
`);

const TYPING_PAUSE_MS = 150;

function Found({ query }: { query: string }) {
  const { workspace, guild, documents } = useLibrary();
  const [asked, setAsked] = useState(query);
  useEffect(() => {
    const timer = setTimeout(() => setAsked(query), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [query]);
  const reading = useRead(SEARCH, { guildId: guild.id, query: asked }, documents);

  return (
    <Loaded of={reading}>
      {(data) => {
        const { nodes = [], pageInfo } = data.guild?.searchResults ?? {};
        const snippets = new Map(nodes.map(({ id, snippet }) => [id, snippet]));
        const byTitle = documents.filter(({ title }) => fold(title).includes(fold(query)));
        const found = [...new Set([...byTitle, ...known([...snippets.keys()], workspace.documents)])];
        if (found.length === 0) return <Empty icon={SearchX} title="No document has these words" />;
        return (
          <>
            <DocumentList documents={found} snippets={snippets} />
            {pageInfo?.hasNextPage && (
              <small>More documents have these words in their text. Add a word to narrow it down.</small>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

function Overview() {
  const { workspace, topics, documents, documentsIn, topicHref } = useLibrary();
  return (
    <>
      {topics.length > 0 && (
        <section className="stack">
          <h2>Topics</h2>
          <ul className="topic-cards">
            {topics.map(({ id, name, projectId }) => (
              <li key={id}>
                <BookText aria-hidden />
                <Link className="row-link clip" href={topicHref(id)} dir="auto">
                  {name}
                </Link>
                <small className="clip">
                  {[counted(documentsIn(id).length, 'document'), workspace.projects.get(projectId)?.name]
                    .filter(Boolean)
                    .join(' · ')}
                </small>
              </li>
            ))}
          </ul>
        </section>
      )}
      {documents.length > 0 ? (
        <section className="stack">
          <h2>Recently updated</h2>
          <DocumentList documents={documents.toSorted((a, b) => b.updatedAt.localeCompare(a.updatedAt))} />
        </section>
      ) : (
        <Empty icon={BookText} title="No documents yet">
          <p>Keep handbooks, plans and meeting notes here, next to the work that they are about.</p>
        </Empty>
      )}
    </>
  );
}

export function Home() {
  const { projectsWith, documentHref } = useLibrary();
  const [typed, setTyped] = useState('');
  if (projectsWith('VIEW_DOCUMENTS').length === 0)
    return (
      <Empty icon={Lock} title="You may not see documents here">
        <p>An admin can give you the permission.</p>
      </Empty>
    );
  return (
    <div className="knowledge-page">
      <header className="row wrap">
        <SearchField className="find-field grow" label="Search documents" value={typed} onText={setTyped} />
        {projectsWith('MANAGE_TOPICS').length > 0 && (
          <DialogButton label="New topic">{(close) => <TopicForm close={close} />}</DialogButton>
        )}
        <NewDocument />
        <Link
          className="button quiet icon-only without-tree"
          href={`${documentHref()}?bin`}
          aria-label="Bin"
          title="Bin"
        >
          <Trash2 aria-hidden />
        </Link>
      </header>
      {typed.trim() ? <Found query={typed.trim()} /> : <Overview />}
    </div>
  );
}
