import { Dialog } from '../ui/dialog';
import { PALETTE_KEYS } from './sidebar';

const SHORTCUTS = {
  Everywhere: { [PALETTE_KEYS]: 'Search and commands', '?': 'These shortcuts' },
  'On a board': {
    C: 'Add a task',
    '/': 'Search this board',
    J: 'Next task',
    K: 'Previous task',
    Space: 'Lift or drop a card',
  },
  'In a list': {
    C: 'Add tasks',
    'J, ↓': 'Next task',
    'K, ↑': 'Previous task',
    X: 'Select',
    'Shift ↑↓': 'Select a range',
    'Ctrl A': 'Select all',
    '←, →': 'Fold, unfold',
    'S, P, A, L': 'Change those selected',
  },
  'In the inbox': { 'J, K': 'Next, previous', U: 'Mark as read or unread' },
  'On a timeline bar': {
    '←, →': 'Move by a day',
    'Shift ←→': 'Move the deadline',
    'Alt ←→': 'Move the start',
  },
  'In a task': {
    S: 'Column',
    P: 'Priority',
    A: 'Assignees',
    L: 'Labels',
    D: 'Deadline',
    E: 'Description',
    M: 'Comment',
    Esc: 'Close',
  },
};

export const Shortcuts = ({ onClose }: { onClose: () => void }) => (
  <Dialog title="Keyboard shortcuts" onClose={onClose}>
    <div className="shortcuts">
      {Object.entries(SHORTCUTS).map(([place, keys]) => (
        <section key={place}>
          <h3>{place}</h3>
          <dl>
            {Object.entries(keys).map(([key, meaning]) => (
              <div key={key} className="row">
                <dt className="grow">{meaning}</dt>
                <dd>
                  <kbd>{key}</kbd>
                </dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
    </div>
  </Dialog>
);
