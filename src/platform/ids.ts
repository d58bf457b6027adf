import { v7 } from 'uuid';

export const newId = (): string => v7();

export const isUuid = (id: string) => /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i.test(id);

/** Guild, user, role and team ids may come from a chat platform. */
export const isPlatformId = (id: string) => /^[A-Za-z\d][\w.:@-]{0,63}$/.test(id);
