/** Keeps users' text from being read as Discord's Markdown, a masked link or a mention. */
export const escapeForDiscord = (text: string) => text.replace(/[\\*_~`|<>[\]@]|^[#-]/gm, '\\$&');
