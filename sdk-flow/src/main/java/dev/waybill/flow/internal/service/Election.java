package dev.waybill.flow.internal.service;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerName;
import com.github.kagkarlsson.scheduler.task.helper.RecurringTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.github.kagkarlsson.scheduler.task.schedule.Schedules;
import dev.waybill.flow.internal.database.Database;
import dev.waybill.flow.internal.database.Schema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Gives each Promise to one replica. Its driver is a recurring task of db-scheduler, which runs in one place at a time
 * and is revived elsewhere when its heartbeats stop. Requests are not tasks: a running task cannot be rescheduled, so a
 * newer version could be lost, and requests that are stepped in one process share more.
 */
public final class Election implements AutoCloseable {
    private static final int MISSED_HEARTBEATS = 4;
    private static final Duration POLL = Duration.ofSeconds(1);
    private static final Duration STOP = Duration.ofSeconds(30);

    private final List<Driver> drivers;
    private final ExecutorService steps;
    private final Scheduler scheduler;

    public Election(Database database, List<Driver> drivers, int threads, Duration takeoverTime) {
        this.drivers = drivers;
        this.steps = Executors.newFixedThreadPool(threads, task -> new Thread(task, "waybill-flow-step"));
        List<RecurringTask<Void>> tasks = new ArrayList<>();
        for (Driver driver : drivers) {
            tasks.add(Tasks.recurring("flow/" + driver.promise(), Schedules.fixedDelay(POLL))
                    .onDeadExecutionRevive()
                    .execute((instance, context) -> driver.drive(steps)));
        }
        scheduler = Scheduler.create(database.source())
                .startTasks(tasks)
                .schedulerName(new SchedulerName.Fixed(System.getenv().getOrDefault("HOSTNAME", "") + "/"
                        + ProcessHandle.current().pid()))
                .tableName(Schema.TASKS)
                .threads(tasks.size())
                .pollingInterval(POLL)
                .heartbeatInterval(takeoverTime.dividedBy(MISSED_HEARTBEATS))
                .missedHeartbeatsLimit(MISSED_HEARTBEATS)
                .commitWhenAutocommitDisabled(true)
                .alwaysPersistTimestampInUTC()
                .shutdownMaxWait(STOP)
                .build();
        scheduler.start();
    }

    @Override
    public void close() {
        drivers.forEach(Driver::stop);
        scheduler.stop();
        steps.shutdownNow();
    }
}
