import { CircleCheck, FileText, MessageSquare } from 'lucide-react';
import { Link } from 'wouter';
import { placeHref, taskHref } from '../../shell/addresses';
import { counted } from '../../ui/counted';
import type { Answer } from './use-conversation';

type Source = Answer['sources'][number];

const ICONS = { TASK: CircleCheck, COMMENT: MessageSquare, DOCUMENT: FileText };
const CITATION = /(\[\d+(?:, ?\d+)*\])/;

const numbersIn = (citation: string) => citation.match(/\d+/g)?.map(Number) ?? [];

/** A model's words stay plain text. Only its citations become links, and only to the sources that it was shown. */
export function AnswerText({
  guildId,
  answer: { content, sources, tokens },
}: {
  guildId: string;
  answer: Answer;
}) {
  const hrefOf = ({ id, taskId }: Source) =>
    taskId ? taskHref(guildId, taskId) : placeHref(guildId, 'documents', id);
  const parts = content.split(CITATION);
  const cited = new Set(parts.filter((_, index) => index % 2 === 1).flatMap(numbersIn));

  function citation(number: number, index: number) {
    const source = sources[number - 1];
    if (!source) return `[${number}]`;
    return (
      <Link
        key={index}
        className="citation"
        href={hrefOf(source)}
        title={source.title}
        aria-label={`Source ${number}: ${source.title}`}
      >
        {number}
      </Link>
    );
  }

  function links(areCited: boolean) {
    return sources.flatMap((source, index) => {
      const Icon = ICONS[source.type];
      if (cited.has(index + 1) !== areCited) return [];
      return (
        <li key={index}>
          <Link className="button plain" href={hrefOf(source)}>
            <small>{index + 1}</small>
            <Icon aria-hidden className="muted" />
            <span className="clip">{source.title}</span>
          </Link>
        </li>
      );
    });
  }

  const [used, others] = [links(true), links(false)];
  return (
    <div className="answer stack">
      <p className="written" dir="auto">
        {parts.map((part, index) => (index % 2 === 1 ? numbersIn(part).map(citation) : part))}
      </p>
      {used.length > 0 && (
        <ul className="row wrap" aria-label="Sources">
          {used}
        </ul>
      )}
      {others.length > 0 && (
        <details>
          <summary>{counted(others.length, 'record')} read but not cited</summary>
          <ul className="row wrap">{others}</ul>
        </details>
      )}
      <small>{counted(tokens, 'token')}</small>
    </div>
  );
}
