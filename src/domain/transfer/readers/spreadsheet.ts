import { readRows } from './tables/read-rows';
import type { TableFormat } from './tables/table-format';

/** Any table that people keep by hand. */
export const spreadsheet: TableFormat = {
  name: 'spreadsheet',
  recognises: () => true,
  headers: {
    title: `title, task title, task name, summary, task, tasks, subject, name, card name, item name, item, to do, action
      item, action, activity, issue, story, user story, feature, requirement, requirements, content, text, titre, tâche,
      tâches, intitulé, résumé, nom, titel, aufgabe, aufgaben, betreff, bezeichnung, zusammenfassung, título, tarea, tareas,
      resumen, asunto, actividad, requisito, requisitos, nombre, tarefa, nome, titolo, attività, zadanie, tytuł, nazwa,
      taak, задача, название, 任务, 标题, タスク, 件名, description, task description`,
    description: `description, task description, details, notes, note, body, beschreibung, notizen, descripción, notas,
      descrição, descrizione, opis, omschrijving, описание, 描述`,
    key: 'external id, key, id, task id, issue id, ticket id, clave, clé, schlüssel',
    status:
      'status, state, column, list, list name, stage, section, bucket name, statut, état, estado, stato, stan, статус, 状态',
    done: 'done, completed, complete, finished, is done, erledigt, terminé, fait, hecho, completado',
    priority:
      'priority, prio, priorité, priorität, prioridad, prioridade, priorità, priorytet, prioriteit, приоритет, 优先级',
    effort: `effort, estimate, story points, points, estimated hours, estimate (h), effort (h), hours, aufwand, schätzung,
      estimation, estimación, esfuerzo, estimativa, stima`,
    labels: 'labels, label, tags, tag, étiquettes, etiquetas, stichwörter, schlagwörter, etichette, etykiety',
    assignees: `assignee email, assignee, assignees, assigned to, assigned, owner, responsible, who, members, responsable,
      assigné à, verantwortlich, zuständig, bearbeiter, asignado a, responsável, assegnatario, osoba, исполнитель, 负责人`,
    creator: 'creator, created by, author, reporter, auteur, autor, ersteller, erstellt von',
    start_date:
      'start date, start, starts, begin, début, date de début, beginn, startdatum, inicio, fecha de inicio',
    deadline: `deadline, due date, due, due on, due by, due at, target date, end date, end, finish, échéance, date d'échéance,
      date limite, fällig, fällig am, fälligkeit, fälligkeitsdatum, frist, termin, vencimiento, fecha de vencimiento, fecha
      límite, prazo, scadenza, срок, 截止日期`,
    created_at:
      'created, created at, created on, date created, created date, creation date, créé le, erstellt, erstellt am, creado',
    updated_at:
      'updated, updated at, last updated, modified, last modified, modifié le, geändert, actualizado',
    started_at: 'started, started at',
    completed_at:
      'completed at, completed on, completed date, completion date, date completed, done at, closed at, erledigt am',
    milestone: 'milestone, jalon, meilenstein, hito',
    milestone_due: 'milestone due, milestone date, milestone due date',
    parent:
      'parent, parent task, parent id, subtask of, tâche parente, übergeordnet, übergeordnete aufgabe, tarea principal',
    blocked_by: 'blocked by, depends on, dependencies, predecessors, dépend de, abhängig von, depende de',
    blocks: 'blocks, blocking',
    checklist: 'checklist, subtasks, checklist items, checkliste',
    comment: 'comment, comments, commentaire, commentaires, kommentar, kommentare, comentario, comentarios',
  },
  read: (table, reading) => readRows(table, reading),
};
