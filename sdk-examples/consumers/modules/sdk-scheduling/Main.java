package example;

import dev.waybill.core.FileSet;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.ScheduleStatus;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.scheduling.Work;
import java.util.List;

public final class Main {
    public static void main(String[] args) {
        Scheduler scheduler = Scheduler.of(List.of(Destination.builder("mobile").build()));
        Work work = Work.builder()
                .promise("s3")
                .pipeline("configure")
                .resource("default", "assets")
                .files(FileSet.builder().add("assets.tf", "").build())
                .build();

        assert scheduler.schedule(work).status().equals(ScheduleStatus.SCHEDULED);
    }
}
