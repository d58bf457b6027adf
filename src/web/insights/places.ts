import type { Place } from '../shell/places';

export const INSIGHT_PLACES: Place[] = [];
