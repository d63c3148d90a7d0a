package dev.waybill.testkit.internal.http;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import javax.net.ssl.SSLContext;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpServerConnection;
import org.apache.hc.core5.http.impl.io.HttpService;
import org.apache.hc.core5.http.io.support.BasicHttpServerExpectationDecorator;
import org.apache.hc.core5.http.protocol.DefaultHttpProcessor;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.apache.hc.core5.http.protocol.ResponseConnControl;
import org.apache.hc.core5.http.protocol.ResponseContent;
import org.apache.hc.core5.http.protocol.ResponseDate;
import org.apache.hc.core5.io.Closer;
import org.jspecify.annotations.Nullable;

/**
 * Serves HTTP/1.1 on 127.0.0.1, with a thread for each connection.
 *
 * <p>The JDK's own server is not used because each of its replies waits 40 ms under Nagle's algorithm, which only a
 * system property of the whole process turns off.
 */
public final class LoopbackServer implements AutoCloseable {
    private static final int BACKLOG = 1024;

    private final ServerSocket listener;
    private final @Nullable SSLContext tls;
    private final Set<Socket> connections = ConcurrentHashMap.newKeySet();

    /** Answers one request, or throws to close its connection without a reply. */
    public interface Handler {
        ClassicHttpResponse handle(ClassicHttpRequest request) throws IOException, HttpException;
    }

    /** Takes the port, or a free one for 0. */
    public LoopbackServer(int port, @Nullable SSLContext tls) throws IOException {
        this.listener = new ServerSocket(port, BACKLOG, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
        this.tls = tls;
    }

    /** The origin, without a path. */
    public URI address() {
        return URI.create((tls == null ? "http" : "https") + "://127.0.0.1:" + listener.getLocalPort());
    }

    /** Starts answering on the executor's threads, which end once this is closed and the handlers have returned. */
    public void start(Executor threads, Handler handler) {
        HttpService service = new HttpService(
                new DefaultHttpProcessor(new ResponseDate(), new ResponseContent(), new ResponseConnControl()),
                new BasicHttpServerExpectationDecorator(
                        (request, trigger, context) -> trigger.submitResponse(handler.handle(request))));
        threads.execute(() -> {
            while (!listener.isClosed()) {
                try {
                    Socket socket = listener.accept();
                    connections.add(socket);
                    threads.execute(() -> converse(socket, service));
                } catch (IOException | RejectedExecutionException e) {
                    // Either the server is closing, or this one client is lost.
                }
            }
            connections.forEach(Closer::closeQuietly);
        });
    }

    /** The request's body, or its first {@code limit} bytes. */
    public static byte[] body(ClassicHttpRequest request, int limit) throws IOException {
        return request.getEntity() == null
                ? new byte[0]
                : request.getEntity().getContent().readNBytes(limit);
    }

    /** The first value of a header, or empty. */
    public static String header(ClassicHttpRequest request, String name) {
        return request.containsHeader(name) ? request.getFirstHeader(name).getValue() : "";
    }

    @Override
    public void close() {
        Closer.closeQuietly(listener);
        connections.forEach(Closer::closeQuietly);
    }

    private void converse(Socket socket, HttpService service) {
        try (socket;
                DefaultBHttpServerConnection connection =
                        new DefaultBHttpServerConnection(address().getScheme(), Http1Config.DEFAULT)) {
            socket.setTcpNoDelay(true);
            connection.bind(tls == null ? socket : tls.getSocketFactory().createSocket(socket, null, true));
            while (connection.isOpen() && !listener.isClosed()) {
                service.handleRequest(connection, HttpCoreContext.create());
            }
        } catch (IOException | HttpException e) {
            // The client has left, or the handler has dropped it.
        } finally {
            connections.remove(socket);
        }
    }
}
