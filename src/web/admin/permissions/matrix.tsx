import { byArea, PERMISSIONS, permissionsAt } from './catalogue';
import { inheritedBy, type Subject } from './holdings';
import { PresetChoice } from './preset-choice';
import type { LiveGrants } from './use-grants';

/** A row for each permission, and a column for each subject. */
export function Matrix({ grants, subjects }: { grants: LiveGrants; subjects: Subject[] }) {
  const { standing, mine } = grants;
  const columns = subjects.map((subject) => ({
    subject,
    own: standing.ownOf(subject),
    inherited: inheritedBy(standing, subject),
  }));
  return (
    <div className="matrix">
      <table aria-label="Who holds what">
        <thead>
          <tr>
            <th scope="col">
              <span className="unseen">Permission</span>
            </th>
            {subjects.map((subject) => (
              <th key={subject.id} scope="col">
                <div className="clip" title={subject.name}>
                  {subject.name}
                </div>
                <PresetChoice {...{ grants, subject }} />
              </th>
            ))}
          </tr>
        </thead>
        {byArea(permissionsAt(!!standing.project)).map(([area, permissions]) => (
          <tbody key={area}>
            <tr className="area">
              <th scope="rowgroup">{area}</th>
              <td colSpan={subjects.length} />
            </tr>
            {permissions.map((permission) => {
              const { name, note } = PERMISSIONS[permission];
              return (
                <tr key={permission}>
                  <th scope="row">
                    {name}
                    {note && <small>{note}</small>}
                  </th>
                  {columns.map(({ subject, own, inherited }) => (
                    <td key={subject.id}>
                      <label>
                        <input
                          type="checkbox"
                          className={inherited.has(permission) ? 'inherited' : undefined}
                          aria-label={`${name}: ${subject.name}`}
                          title={
                            inherited.has(permission)
                              ? `Held through ${inherited.get(permission)}`
                              : undefined
                          }
                          checked={own.includes(permission)}
                          disabled={!mine.includes(permission)}
                          onChange={({ target }) => grants.set(subject, permission, target.checked)}
                        />
                      </label>
                    </td>
                  ))}
                </tr>
              );
            })}
          </tbody>
        ))}
      </table>
    </div>
  );
}
