import type { Place } from '../shell/places';

export const WORK_PLACES: Place[] = [];
