package example;

import dev.waybill.cli.Waybill;

/** Reads every command's options by reflection, and a project's templates as resources. */
public final class Main {
    public static void main(String[] args) {
        Waybill.main(new String[] {"promise", "new", "cache", "--group", "example.com", "--kind", "Cache"});
    }
}
