/** Sends a file as a form. GraphQL's client cannot report an upload's progress, and neither can `fetch`. */
export function upload(url: string, file: File, onProgress: (share: number) => void): Promise<void> {
  const form = new FormData();
  form.set('file', file);
  const request = new XMLHttpRequest();
  request.open('POST', url);
  request.responseType = 'json';
  request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);

  return new Promise((resolve, reject) => {
    request.onloadend = () => {
      if (request.status === 201) return resolve();
      const refusal = request.response as { message?: string } | null;
      reject(
        new Error(
          refusal?.message ?? 'The upload was cut off. The file may be too large, or the connection lost.',
        ),
      );
    };
    request.send(form);
  });
}
