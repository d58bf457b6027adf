import type { Place } from '../shell/places';

export const KNOWLEDGE_PLACES: Place[] = [];
