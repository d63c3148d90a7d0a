# The controllers of both Terraform kinds for one tenant: kubectl apply -n TENANT -f deployment.yaml
#
# Terraform runs in this pod, so whoever writes a module for this namespace can act with all of the pod's rights.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: waybill-terraform
spec:
  # Holds where each state was last seen, and any state that Terraform failed to write to its backend.
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 10Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: waybill-terraform
spec:
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {app.kubernetes.io/name: waybill-terraform}
  template:
    metadata:
      labels: {app.kubernetes.io/name: waybill-terraform}
    spec:
      serviceAccountName: waybill-terraform
      # An interrupted Terraform gets five minutes to save its state.
      terminationGracePeriodSeconds: 360
      securityContext:
        runAsNonRoot: true
        fsGroup: 65534
        # Otherwise each mount would open up the units' private files to the group.
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: operator
          # Built as docs/command.md says, on a base that has terraform or tofu and git.
          image: waybill-terraform:0.1.0
          args:
            - --in-cluster
            - --only=tf-controller,terraform-operator
            - --namespace=$(NAMESPACE)
            - --lease=waybill-terraform
            - --work-dir=/var/lib/waybill
            - --port=8080
          env:
            - name: NAMESPACE
              valueFrom: {fieldRef: {fieldPath: metadata.namespace}}
            - {name: HOME, value: /tmp}
            # Leaves most of the memory to Terraform and its providers.
            - {name: JAVA_TOOL_OPTIONS, value: -Xmx512m}
          ports:
            - {name: metrics, containerPort: 8080}
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 20
            failureThreshold: 6
          resources:
            # No memory limit: a Terraform that is killed for passing one cannot save its state.
            requests: {cpu: 500m, memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: work, mountPath: /var/lib/waybill}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: work
          persistentVolumeClaim: {claimName: waybill-terraform}
        - {name: tmp, emptyDir: {}}
