package dev.waybill.tfe.internal.transport;

import java.io.IOException;
import java.io.InputStream;
import okhttp3.Response;

/** The body of a streamed reply, whose failures are the library's own. */
final class ResponseStream extends InputStream {
    private final Attempt attempt;
    private final Response response;
    private final InputStream body;

    ResponseStream(Attempt attempt, Response response) {
        this.attempt = attempt;
        this.response = response;
        this.body = response.body().byteStream();
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
        try {
            return body.read(buffer, offset, length);
        } catch (IOException failure) {
            throw attempt.failure(failure);
        }
    }

    @Override
    public void close() {
        response.close();
        attempt.end();
    }
}
