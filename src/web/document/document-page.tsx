import '../ui/prose.css';
import './document.css';
import { useEffect } from 'react';
import { graphql, type ResultOf } from '../../client/graphql';
import { useRead } from '../api/use-read';
import { Sheet } from '../ui/sheet';
import { Loaded } from '../ui/states';
import { useTitle } from '../ui/use-title';

const DOCUMENT = graphql(`
  query PublicDocument($id: ID!) {
    publicDocument(id: $id) {
      title
      html
      updatedAt
    }
  }
`);

function Article({ title, html, updatedAt }: NonNullable<ResultOf<typeof DOCUMENT>['publicDocument']>) {
  useTitle(title);
  // The browser looked for the address's heading before the text was there.
  useEffect(() => {
    const headings = [...document.querySelectorAll('article [id]')];
    headings.find(({ id }) => `#${encodeURIComponent(id)}` === location.hash)?.scrollIntoView();
  }, []);
  return (
    <main className="document">
      <header>
        <h1 dir="auto">{title}</h1>
        <small>Updated {new Date(updatedAt).toLocaleDateString(undefined, { dateStyle: 'long' })}</small>
      </header>
      {/* The service renders it from Markdown, with raw HTML escaped. */}
      <article className="prose" dangerouslySetInnerHTML={{ __html: html }} />
    </main>
  );
}

export default function DocumentPage({ params: { id } }: { params: { id: string } }) {
  const reading = useRead(DOCUMENT, { id });
  return (
    <Loaded of={reading}>
      {({ publicDocument }) =>
        publicDocument ? (
          <Article {...publicDocument} />
        ) : (
          <Sheet title="This document is not available" lead="It is not public, or it was removed." />
        )
      }
    </Loaded>
  );
}
