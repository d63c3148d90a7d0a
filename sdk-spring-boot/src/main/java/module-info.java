import org.jspecify.annotations.NullMarked;

/** Spring Boot auto-configuration. It is open, since Spring makes its beans by reflection. */
@NullMarked
open module dev.waybill.spring {
    requires transitive dev.waybill.flow;
    requires java.sql;
    requires org.slf4j;
    requires spring.beans;
    requires transitive spring.boot;
    requires transitive spring.boot.autoconfigure;
    requires transitive spring.context;
    requires spring.core;
    requires static com.fasterxml.jackson.databind;
    requires static micrometer.core;
    requires static spring.boot.actuator;
    requires static spring.boot.health;
    requires static tools.jackson.databind;

    exports dev.waybill.spring;
}
