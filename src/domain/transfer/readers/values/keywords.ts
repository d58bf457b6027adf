import type { TaskStatus } from '../../../../../entities/project';
import type { TaskPriority } from '../../../../../entities/task';
import { vocabulary } from './words';

const stageOf = vocabulary({
  TODO: `to do, open, new, backlog, triage, not started, planned, por hacer, tareas por hacer, pendiente, abierto,
    à faire, ouvert, zu erledigen, aufgaben, offen, neu`,
  IN_PROGRESS: `in progress, doing, started, active, ongoing, wip, working on it, in development, in review, review,
    code review, testing, in testing, qa, en curso, en progreso, en proceso, en revisión, en cours, en revue,
    in arbeit, in bearbeitung, wird ausgeführt, em andamento, in corso, w toku, w trakcie`,
  DONE: `done, complete, completed, finished, closed, resolved, fixed, shipped, released, deployed, published,
    archived, hecho, listo, finalizado, finalizada, terminado, completado, cerrado, cerrada, resuelto, resuelta,
    terminé, terminée, terminé(e), fait, fini, fermé, fermée, résolu, fertig, erledigt, abgeschlossen, geschlossen,
    concluído, feito, fatto, completato, zrobione, gotowe, ✅`,
  CANCELLED: `cancelled, canceled, won't do, won't fix, duplicate, rejected, declined, abandoned, not planned,
    cannot reproduce, cancelado, cancelada, no se hará, duplicado, duplicada, annulé, annulée, ne sera pas fait,
    doublon, abgebrochen, storniert, wird nicht erledigt, duplikat`,
});

/** What a column's name says of its tasks, if anything. */
export function statusNamed(name: string): TaskStatus | undefined {
  const stage = stageOf(name);
  return stage === 'CANCELLED' ? 'DONE' : stage;
}

export const meansCancelled = (name: string) => stageOf(name) === 'CANCELLED';

export const priorityNamed = vocabulary<TaskPriority>({
  URGENT:
    'urgent, highest, critical, blocker, p0, urgente, crítica, la más alta, critique, dringend, kritisch, höchste',
  HIGH: 'high, major, important, p1, alta, alto, haute, élevée, hoch, wysoki',
  NORMAL: 'normal, medium, med, none, no priority, p2, media, medio, moyenne, normale, mittel, średni',
  LOW: 'low, lowest, minor, trivial, p3, p4, baja, bajo, baixa, bassa, basse, faible, niedrig, gering, niski',
});

const answerOf = vocabulary({
  yes: 'yes, y, true, x, 1, ✓, ✔, ✔️, ☑, checked, 100%, sí, oui, ja, sim, tak, wahr, vrai, verdadero',
  no: 'no, n, false, 0, -, ☐, unchecked, non, nein, não, nie, falsch, faux, falso',
});

/** Whether a cell that stands for a checkbox is ticked. Undefined if it says neither. */
export function isTicked(cell: string): boolean | undefined {
  const answer = answerOf(cell) ?? statusNamed(cell);
  return answer && (answer === 'yes' || answer === 'DONE');
}
