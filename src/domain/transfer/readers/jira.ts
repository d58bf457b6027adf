import type { DraftTask } from './board/draft';
import { jiraToMarkdown } from './jira-markup';
import { CELL_READERS, type CellReader, labelsOf, moment, personOf } from './tables/cell-readers';
import { inOrderOfKeys, readRows } from './tables/read-rows';
import { cellsOf, type Table } from './tables/table';
import { foldAll, type TableFormat } from './tables/table-format';
import { splitOffChecklist } from './values/checklists';
import { meansCancelled, statusNamed } from './values/keywords';

// Each list has a header in English, Spanish, French and German, with the spellings of older and newer versions.

const SUMMARY = 'Summary, Resumen, Résumé, Zusammenfassung';
const KEY =
  'Issue key, Work item key, Clave de incidencia, Clave de la incidencia, Clé de ticket, Clé du ticket, Vorgangsschlüssel';
const ID =
  'Issue id, Work item id, ID de la incidencia, ID de incidencia, ID de ticket, ID du ticket, Vorgangs-ID';
const CATEGORY = "Status Category, Categoría de estado, Catégorie d'état, Statuskategorie";
const RESOLUTION = 'Resolution, Resolución, Résolution, Lösung';
const PROJECT = 'Project name, Nombre del proyecto, Nom du projet, Projektname';
const ATTACHMENT = 'Attachment, Adjunto, Archivo adjunto, Pièce jointe, Anhang';
const ASSIGNEE = 'Assignee, Persona asignada, Responsable, Personne assignée, Zugewiesene Person, Bearbeiter';
const REPORTER = 'Reporter, Informador, Rapporteur, Autor';
const CREATOR = 'Creator, Creador, Créateur, Ersteller';
const WATCHERS = 'Watchers, Observadores, Observateurs, Beobachter';
const TIME_ESTIMATE = 'Original estimate, Estimación original, Estimation originale, Ursprüngliche Schätzung';

/** Each of `patterns` with each of `names` in the place of its star. */
const spelt = (patterns: string, names: string) =>
  names
    .split(',')
    .flatMap((name) => patterns.replaceAll('*', name))
    .join();

const custom = (names: string) =>
  spelt(
    'Custom field (*), Campo personalizado (*), Champ personnalisé (*), Champs personnalisés (*), Benutzerdefinierte Felder (*), Benutzerdefiniertes Feld (*)',
    names,
  );
const idsOf = (people: string) => spelt('* Id, ID de *, ID de la *, ID del *, ID du *, ID des *', people);

const BLOCKS = 'Blocks, Bloquea, Bloque, Blockiert';
const PEOPLE = [ASSIGNEE, REPORTER, CREATOR, WATCHERS];

/** Comments and mentions name an account by its id. The columns of people say whose it is. */
function namesById(table: Table): Map<string, string> {
  const names = new Map<string, string>();
  for (const headers of PEOPLE) {
    const [ids] = table.under(idsOf(headers));
    const people = table.columns.find(({ word }) => foldAll(headers).includes(word));
    if (!ids || !people) continue;
    for (const { cells } of table.rows)
      for (const [index, position] of ids.positions.entries()) {
        const [id, name] = [cells[position]?.trim(), cells[people.positions[index] ?? -1]?.trim()];
        if (id && name) names.set(id, name);
      }
  }
  return names;
}

/** `date;account;name;address` */
function attachmentOf(cell: string): DraftTask['attachments'][number] {
  const parts = cell.trim().split(';');
  return { name: parts.slice(2, -1).join(';'), url: parts.at(-1) ?? '' };
}

/** Jira keeps time in seconds. */
const effort: CellReader = (task, cell, context) => {
  const wanted = CELL_READERS.effort(task, cell, context);
  if (task.effort && foldAll(TIME_ESTIMATE).includes(context.column.word))
    task.effort = Math.round(task.effort / 36) / 100;
  return wanted;
};

export const jira: TableFormat = {
  name: 'jira',
  recognises: (has) => has(SUMMARY) && has(KEY),
  repeatsHeaders: true,
  headers: {
    title: SUMMARY,
    key: KEY,
    description: 'Description, Descripción, Beschreibung',
    status: 'Status, Estado, État',
    priority: 'Priority, Prioridad, Priorité, Priorität',
    effort: `${custom('Story Points, Story point estimate, Puntos de historia')}, ${TIME_ESTIMATE}`,
    labels: 'Labels, Etiquetas, Étiquettes, Stichwörter',
    assignees: ASSIGNEE,
    creator: `${REPORTER}, ${CREATOR}`,
    start_date: custom('Start date, Fecha de inicio, Date de début, Startdatum'),
    deadline: "Due date, Fecha de vencimiento, Date d'échéance, Fälligkeitsdatum",
    created_at: 'Created, Creada, Creado, Création, Erstellt',
    updated_at: 'Updated, Actualizada, Actualizado, Mise à jour, Aktualisiert',
    completed_at: 'Resolved, Resuelta, Resuelto, Résolu, Résolue, Erledigt',
    parent: `Parent, Parent key, Parent id, Principal, Clave principal, Clé parent, Übergeordnet, ${custom('Epic Link')}`,
    blocked_by: spelt(
      'Inward issue link (*), Enlace de incidencia entrante (*), Lien de ticket entrant (*), Eingehende Vorgangsverknüpfung (*)',
      BLOCKS,
    ),
    blocks: spelt(
      'Outward issue link (*), Enlace de incidencia saliente (*), Lien de ticket sortant (*), Ausgehende Vorgangsverknüpfung (*)',
      BLOCKS,
    ),
    checklist: custom('Checklist Text, Checklist'),
    comment: 'Comment, Comentario, Comentar, Commentaire, Kommentar',
    built_in: [ID, CATEGORY, PROJECT, ATTACHMENT, ...PEOPLE.map(idsOf)].join(),
    ignore: `${CREATOR}, ${WATCHERS}, ${custom('Rank, Development, Issue color, [CHART] Time in Status, [CHART] Date of First Response')},
      Project key, Project type, Project lead, Project lead id, Project description, Project url, Last Viewed, Votes,
      Parent summary, Status Category Changed, Work Ratio, Σ Original Estimate, Σ Remaining Estimate, Σ Time Spent,
      Clave del proyecto, Tipo de proyecto, Votos, Clé de projet, Type de projet, Projektschlüssel, Projekttyp, Stimmen`,
  },
  read(table, reading) {
    const names = namesById(table);
    const nameOf = (id: string) => {
      if (!names.has(id) && /\d.*\d.*\d/.test(id.slice(0, 100)))
        reading.problems.addForFile(
          'The export gives only an account id for some people who comment or are mentioned.',
        );
      return names.get(id) ?? id;
    };
    const [idOf, categoryOf, resolutionOf] = [
      table.cellUnder(ID),
      table.cellUnder(CATEGORY),
      table.cellUnder(RESOLUTION),
    ];
    const attachments = table.under(ATTACHMENT);

    const board = readRows(table, reading, {
      project: PROJECT,
      readers: {
        effort,
        // A reopened issue may keep this time, so it does not make a task done.
        completed_at: moment('completedAt'),
        labels: (task, cell) => void task.labels.push(...labelsOf([cell])),
        assignees: (task, cell) => void task.assignees.push(personOf(cell)),
        description(task, cell) {
          const { description, subtasks } = splitOffChecklist(jiraToMarkdown(cell, nameOf));
          Object.assign(task, { description, subtasks: subtasks.concat(task.subtasks) });
        },
        comment(task, cell, { dates }) {
          const [start = '', time = '', account = ''] = /^([^;\n]{1,60});([^;\n]{0,200});/.exec(cell) ?? [];
          const createdAt = dates.instant(time, task.where) ?? null;
          const text = jiraToMarkdown(createdAt ? cell.slice(start.length) : cell, nameOf);
          task.comments.push({ text, createdAt, authorName: createdAt && nameOf(account) });
        },
      },
      finish(task, row) {
        if (idOf(row)) task.aliases.push(idOf(row));
        task.attachments = attachments.flatMap((column) => cellsOf(row, column).map(attachmentOf));
        task.columnStatus =
          statusNamed(categoryOf(row)) ??
          statusNamed(task.column ?? '') ??
          (task.completedAt ? 'DONE' : null);
        task.isCancelled ||= task.columnStatus === 'DONE' && meansCancelled(resolutionOf(row));
      },
    });
    return inOrderOfKeys(board);
  },
};
