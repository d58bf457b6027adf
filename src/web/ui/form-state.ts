import { useLayoutEffect, useRef } from 'react';
import { keepDraft, readDraft } from './drafts';

// A form's state lives in its elements, so that autofill and password managers work. This compares it with what is stored.

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;
type Typed = Record<string, string>;

/** What each control would hold if nobody had touched it. */
const baselines = new WeakMap<Control, string>();
const restored = new WeakSet<Control>();

const isTick = (control: Control): control is HTMLInputElement =>
  ['checkbox', 'radio'].includes(control.type);

const stateOf = (control: Control) => (isTick(control) ? String(control.checked) : control.value);

function setState(control: Control, state: string): void {
  if (isTick(control)) control.checked = state === 'true';
  else if (control.value !== state) control.value = state;
}

function defaultOf(control: Control): string {
  if (control instanceof HTMLSelectElement)
    return ([...control.options].find((option) => option.defaultSelected) ?? control.options[0])?.value ?? '';
  return isTick(control) ? String(control.defaultChecked) : control.defaultValue;
}

const baselineOf = (control: Control) => baselines.get(control) ?? defaultOf(control);

const isChanged = (control: Control) => stateOf(control) !== baselineOf(control);

export const controlsOf = (form: HTMLFormElement) => [
  ...form.querySelectorAll<Control>(':is(input, select, textarea)[name]'),
];

export const changedNames = (form: HTMLFormElement) =>
  new Set(controlsOf(form).flatMap((control) => (isChanged(control) ? [control.name] : [])));

/** A ref for a control that shows each newer stored value, until someone changes it. */
export function useFollowing<Element extends Control>(stored: unknown) {
  const ref = useRef<Element>(null);
  useLayoutEffect(() => {
    const control = ref.current;
    if (!control || !['string', 'number', 'boolean'].includes(typeof stored)) return;
    if (baselines.has(control) && !isChanged(control)) setState(control, String(stored));
    baselines.set(control, String(stored));
  }, [stored]);
  return ref;
}

/** Call it before a save, and what it returns after: what was sent then counts as stored, unless it was typed over. */
export function beginSave(form: HTMLFormElement): () => void {
  const before = controlsOf(form).map((control) => [control, stateOf(control), baselineOf(control)] as const);
  return () => {
    for (const [control, sent, baseline] of before) {
      if (stateOf(control) !== sent) continue;
      if (baselineOf(control) === baseline) baselines.set(control, sent);
      else setState(control, baselineOf(control));
    }
  };
}

/** A field that may hold a secret, and must still be readable, is marked `data-secret`. */
const draftedControls = (form: HTMLFormElement) =>
  controlsOf(form).filter(
    ({ type, dataset }) => !['password', 'file', 'hidden'].includes(type) && !dataset.secret,
  );

const keyOf = (control: Control) => (isTick(control) ? `${control.name}=${control.value}` : control.name);

export function keepFields(form: HTMLFormElement, draft: string): void {
  const changed = draftedControls(form).filter(isChanged);
  const typed: Typed = Object.fromEntries(changed.map((control) => [keyOf(control), stateOf(control)]));
  keepDraft(draft, changed.length > 0 ? typed : undefined);
}

/** Fills each control once, when it first appears. */
export function restoreFields(form: HTMLFormElement, draft: string): void {
  const typed = readDraft<Typed>(draft);
  for (const control of draftedControls(form)) {
    const state = typed?.[keyOf(control)];
    if (state !== undefined && !restored.has(control)) setState(control, state);
    restored.add(control);
  }
}
