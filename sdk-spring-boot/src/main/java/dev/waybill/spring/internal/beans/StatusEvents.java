package dev.waybill.spring.internal.beans;

import dev.waybill.flow.SubmittedRequest;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.event.ContextRefreshedEvent;

/**
 * Publishes each change of a status. The service carries on with its requests as soon as it is made, before Spring has
 * found the {@code @EventListener} methods, so the changes until then are kept and published in order. Thread-safe.
 */
final class StatusEvents implements Consumer<SubmittedRequest>, ApplicationListener<ContextRefreshedEvent> {
    private static final Logger LOG = LoggerFactory.getLogger(StatusEvents.class);

    private final ApplicationContext context;
    private final Queue<SubmittedRequest> early = new ArrayDeque<>();
    private boolean started;

    StatusEvents(ApplicationContext context) {
        this.context = context;
    }

    @Override
    public void accept(SubmittedRequest changed) {
        synchronized (this) {
            if (!started) {
                early.add(changed);
                return;
            }
        }
        context.publishEvent(changed);
    }

    @Override
    public synchronized void onApplicationEvent(ContextRefreshedEvent event) {
        if (!event.getApplicationContext().equals(context)) {
            return;
        }
        while (!early.isEmpty()) {
            SubmittedRequest changed = early.remove();
            try {
                context.publishEvent(changed);
            } catch (RuntimeException failure) {
                // As on the service's own threads, a listener's failure stops nothing.
                LOG.warn("A listener failed on {}", changed, failure);
            }
        }
        started = true;
    }
}
