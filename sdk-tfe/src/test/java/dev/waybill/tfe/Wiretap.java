package dev.waybill.tfe;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import okhttp3.Interceptor;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okhttp3.ResponseBody;
import okio.Buffer;
import okio.ByteString;

/** Ways to stand between a client and the fake, to play a server that differs from the documented one. */
final class Wiretap {
    private Wiretap() {}

    static boolean is(Interceptor.Chain chain, String method, String pathPattern) {
        return chain.request().method().equals(method)
                && chain.request().url().encodedPath().matches("/api/v2" + pathPattern);
    }

    /** Answers matching requests itself. */
    static Interceptor answering(Predicate<Interceptor.Chain> which, int status, String body) {
        return chain -> which.test(chain)
                ? new Response.Builder()
                        .request(chain.request())
                        .protocol(Protocol.HTTP_1_1)
                        .code(status)
                        .message("")
                        .body(ResponseBody.create(body, null))
                        .build()
                : chain.proceed(chain.request());
    }

    static Interceptor ignoring(String parameter) {
        return chain -> chain.proceed(chain.request()
                .newBuilder()
                .url(chain.request()
                        .url()
                        .newBuilder()
                        .removeAllQueryParameters(parameter)
                        .build())
                .build());
    }

    static Interceptor replacing(String pattern, String replacement) {
        return editing(text -> text.replaceAll(pattern, replacement));
    }

    /** Edits the text of every reply of the API. */
    static Interceptor editing(UnaryOperator<String> edit) {
        return chain -> {
            Response reply = chain.proceed(chain.request());
            if (!is(chain, chain.request().method(), "/.*") || reply.code() == 204) {
                return reply;
            }
            return reply.newBuilder()
                    .removeHeader("Content-Length")
                    .body(ResponseBody.create(
                            edit.apply(reply.body().string()), reply.body().contentType()))
                    .build();
        };
    }

    /** Has the server overlook an attribute of a new run. */
    static Interceptor overlooking(String attribute) {
        return chain -> {
            Request request = chain.request();
            if (!is(chain, "POST", "/runs")) {
                return chain.proceed(request);
            }
            Buffer body = new Buffer();
            request.body().writeTo(body);
            String edited = body.readUtf8().replace('"' + attribute + '"', "\"overlooked\"");
            return chain.proceed(request.newBuilder()
                    .post(RequestBody.create(
                            ByteString.encodeUtf8(edited), request.body().contentType()))
                    .build());
        };
    }

    /** Runs something, once, just before the first matching request goes out. */
    static Interceptor before(String method, String pathPattern, Runnable meanwhile) {
        AtomicBoolean done = new AtomicBoolean();
        return chain -> {
            if (is(chain, method, pathPattern) && !done.getAndSet(true)) {
                meanwhile.run();
            }
            return chain.proceed(chain.request());
        };
    }
}
