import { useSearch } from 'wouter/use-browser-location';

/** The router's own hook decodes twice, which would cut an OAuth `state` inside `?next=` at its first `&`. */
export const useQueryParam = (name: string) => new URLSearchParams(useSearch()).get(name);
