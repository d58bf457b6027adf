import { ChevronDown, ChevronRight, FileText, House, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'wouter';
import { Entry } from '../../shell/sidebar-entry';
import { IconButton } from '../../ui/button';
import { Stepwise } from '../parts';
import { useLibrary } from './library';

interface Open {
  documentId?: string;
  topicId?: string;
  isBin: boolean;
}

function Leaves({ of, documentId }: { of: string | null; documentId?: string }) {
  const { documentsIn, documentHref } = useLibrary();
  return (
    <Stepwise items={documentsIn(of)}>
      {(shown) =>
        shown.map(({ id, title }) => (
          <Entry
            key={id}
            href={documentHref(id)}
            name={title}
            icon={FileText}
            isCurrent={id === documentId}
          />
        ))
      }
    </Stepwise>
  );
}

/** Topics and their documents, beside whatever is open. A narrow screen has the same on the overview. */
export function Tree({ documentId, topicId, isBin }: Open) {
  const { workspace, topics, documentsIn, documentHref, topicHref } = useLibrary();
  const [unfolded, setUnfolded] = useState<Record<string, boolean>>({});
  const current = topicId ?? workspace.documents.get(documentId ?? '')?.topicId;
  if (current && !(current in unfolded)) setUnfolded({ ...unfolded, [current]: true });

  return (
    <nav className="library-tree" aria-label="Topics and documents">
      <Entry
        href={documentHref()}
        name="Overview"
        icon={House}
        isCurrent={!documentId && !topicId && !isBin}
      />
      <Entry href={`${documentHref()}?bin`} name="Bin" icon={Trash2} isCurrent={isBin} />
      {topics.length > 0 && <small>Topics</small>}
      {topics.map(({ id, name }) => (
        <div key={id}>
          <div className="branch">
            <IconButton
              repeats
              icon={unfolded[id] ? ChevronDown : ChevronRight}
              label={`Documents of ${name}`}
              aria-expanded={!!unfolded[id]}
              onClick={() => setUnfolded({ ...unfolded, [id]: !unfolded[id] })}
            />
            <Link
              className="button quiet"
              href={topicHref(id)}
              aria-current={id === topicId ? 'page' : undefined}
            >
              <span className="clip">{name}</span>
            </Link>
          </div>
          {unfolded[id] && (
            <div className="leaves">
              <Leaves of={id} documentId={documentId} />
            </div>
          )}
        </div>
      ))}
      {documentsIn(null).length > 0 && <small>In no topic</small>}
      <Leaves of={null} documentId={documentId} />
    </nav>
  );
}
