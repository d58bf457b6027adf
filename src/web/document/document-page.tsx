import './document.css';
import { graphql, type ResultOf } from '../api/graphql';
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

/** Markdown aligns table cells with a style attribute, which the page's policy forbids. */
const withoutStyles = (html: string) =>
  html.replace(/<(t[hd]) style="text-align:(\w+)">/g, '<$1 align="$2">');

function Article({ title, html, updatedAt }: NonNullable<ResultOf<typeof DOCUMENT>['publicDocument']>) {
  useTitle(title);
  return (
    <main className="document">
      <header>
        <h1 dir="auto">{title}</h1>
        <small>Updated {new Date(updatedAt).toLocaleDateString(undefined, { dateStyle: 'long' })}</small>
      </header>
      {/* The service renders it from Markdown, with raw HTML escaped. */}
      <article dir="auto" dangerouslySetInnerHTML={{ __html: withoutStyles(html) }} />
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
