import type { Answer } from '../../../../entities/booking';
import type { Question } from '../../../../entities/booking-link';
import type { BookingAnswerInput } from '../../../../schema/booking';
import type { BookingQuestionInput } from '../../../../schema/booking-link';
import { type FieldProblem, fieldErrors, invalid } from '../../../platform/errors';
import { newId } from '../../../platform/ids';

/** A question without an id keeps that of the present one with its label, so that an open form still fits. */
export function questionsFrom(given: BookingQuestionInput[], present: Question[]): Question[] {
  const ids = new Set(given.map(({ id }) => id));
  return given.map(({ id, label, required = false, choices = [] }, index) => {
    if (id && given.findIndex((other) => other.id === id) < index)
      throw invalid(`questions.${index}.id`, 'is that of an earlier question');
    id ??= present.find((old) => old.label === label && !ids.has(old.id))?.id ?? newId();
    ids.add(id);
    return { id, label, required, choices: [...new Set(choices)] };
  });
}

/** In the questions' order, and each with its question as it was asked, which may be edited later. */
export function answersTo(questions: Question[], given: BookingAnswerInput[]): Answer[] {
  const problems: FieldProblem[] = [];
  const texts = new Map<string, string>();
  for (const [index, { questionId, text }] of given.entries()) {
    const question = questions.find(({ id }) => id === questionId);
    const refuse = (field: string, message: string) =>
      problems.push({ field: `answers.${index}.${field}`, message });
    if (!question) refuse('questionId', 'must name a question of this booking link');
    else if (texts.has(questionId)) refuse('questionId', 'is answered twice');
    else if (text.trim() && question.choices.length > 0 && !question.choices.includes(text.trim()))
      refuse('text', `must be one of the choices for "${question.label}"`);
    texts.set(questionId, text.trim());
  }
  for (const { id, label, required } of questions)
    if (required && !texts.get(id)) problems.push({ field: 'answers', message: `must answer "${label}"` });
  if (problems.length > 0) throw fieldErrors('VALIDATION_FAILED', problems);

  return questions.flatMap(({ id, label }) => {
    const text = texts.get(id);
    return text ? { questionId: id, label, text } : [];
  });
}
