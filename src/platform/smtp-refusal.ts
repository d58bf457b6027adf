// A server refuses at RCPT or DATA for many reasons that are ours to mend: no login, no relaying, a bad sender, a used-up
// quota. Such a mail must wait. RFC 3463's status, as in `550 5.1.1`, tells whose fault it is; the patterns leave out its class.

/** An address that is unknown, malformed or moved, or that the server cannot spell. */
const BAD_ADDRESS = /^(1\.([0-46]|10)|6\.7)$/;
/** A mailbox that is full or closed, or a domain with no route. Exchange says 4.1 for an unknown recipient. */
const BAD_MAILBOX = /^(2\.\d|4\.[14])$/;
/** Too long, or in a form that cannot be carried. */
const BAD_CONTENT = /^(2\.3|3\.4|6\.\d+)$/;

/** For servers that give no status. */
const RECIPIENT_CODES = [450, 452, 501, 550, 551, 552, 553];
const TOO_LARGE = 552;

const BLAMES_US =
  /\b(sender|relay\w*|(un)?auth\w*|helo|ehlo|rcpthosts|(black|block)list\w*|blocked using)\b/i;
const BLAMES_CONTENT = /\b(spam|virus|malware|content)\b/i;

interface SmtpError {
  command?: string;
  response?: string;
  responseCode?: number;
}

function isAboutThisMail({ command, response = '', responseCode = 0 }: SmtpError): boolean {
  const status = /^\d{3}[ -][45]\.(\d+\.\d+)/.exec(response)?.[1];
  // Replies quote addresses, which may hold any word.
  const words = response.replace(/[^\s@]*@\S*/g, '');
  if (status && BAD_CONTENT.test(status)) return true;
  if (responseCode === 421 || (status !== '1.1' && BLAMES_US.test(words))) return false;
  if (command === 'RCPT TO')
    return status
      ? BAD_ADDRESS.test(status) || BAD_MAILBOX.test(status)
      : RECIPIENT_CODES.includes(responseCode);
  if (command !== 'DATA') return false;
  return BLAMES_CONTENT.test(words) || (status ? BAD_ADDRESS.test(status) : responseCode === TOO_LARGE);
}

/** Whether a working server turned down this one mail, for its recipient or its content. */
export function isRefusalOfMail(error: unknown, how: 'for now' | 'for good'): boolean {
  const { responseCode = 0 } = error as SmtpError;
  return (
    Math.floor(responseCode / 100) === (how === 'for now' ? 4 : 5) && isAboutThisMail(error as SmtpError)
  );
}
