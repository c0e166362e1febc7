declare module 'web-push' {
  export function encrypt(
    p256dh: string,
    auth: string,
    payload: Buffer,
    encoding: 'aes128gcm',
  ): { cipherText: Buffer };

  export function getVapidHeaders(
    audience: string,
    subject: string,
    publicKey: string,
    privateKey: string,
    encoding: 'aes128gcm',
  ): { Authorization: string };
}
